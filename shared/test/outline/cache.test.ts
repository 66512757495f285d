import { expect, test } from "vitest";
import { createOutlineCache, outlineCache } from "../../src/outline/model/cache.ts";
import { outlineOf } from "./outline-of.ts";

const outline = (chars) => ({ text: "x".repeat(chars), lines: 1, entries: [] });

test("the key is the content and the language, not the name", async () => {
	outlineCache.clear();
	const first = await outlineOf("a.ts", "function a() {}");
	expect((await outlineOf("b.ts", "function a() {}")).outline).toBe(first.outline);
	expect((await outlineOf("a.ts", "function b() {}")).lines).toEqual(["1 function b()"]);
	expect((await outlineOf("a.js", "function a() {}")).outline).not.toBe(first.outline);
	expect(outlineCache.stats()).toMatchObject({ entries: 3, hits: 1, misses: 3 });
});

test("an outline lives five minutes", () => {
	let now = 1;
	const cache = createOutlineCache(100_000, { now: () => now });
	const kept = cache.keep("a", outline(1));
	now += 5 * 60_000 - 1;
	expect(cache.get("a")).toBe(kept);
	now += 2;
	expect(cache.stats().entries).toBe(0);
	expect(cache.get("a")).toBeUndefined();
});

test("past its bytes, the least recently used outline goes", () => {
	const cache = createOutlineCache(50_000);
	const [a] = ["a", "b"].map((key) => cache.keep(key, outline(10_000)));
	cache.get("a");
	cache.keep("c", outline(10_000));
	cache.keep("too large to keep", outline(30_000));
	expect(cache.stats().entries).toBe(2);
	expect(cache.stats().bytes).toBeLessThanOrEqual(50_000);
	expect(cache.get("a")).toBe(a);
	expect(cache.get("b")).toBeUndefined();
});
