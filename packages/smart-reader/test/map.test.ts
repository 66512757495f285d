import { printedCalls } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { countTokens } from "../../../tooling/src/tokens.ts";
import { allPages, blocksReads, map, rewritesReads, start } from "./setup.ts";

const uses = (name) =>
	`import { formatMoney } from "./money";\nexport function ${name}(cents) {\n  return formatMoney(cents);\n}\n`;
const RETRY =
	"export class RateLimiter {\n  retryAfter(response) {\n    return response.headers.delay;\n  }\n  reset() {}\n}\n";
const files = {
	"long.ts": "",
	".gitignore": "built/\n",
	".env": "RATE_LIMITER_RETRY=secret\n",
	"src/money.ts":
		"export function formatMoney(cents) {\n  return cents / 100;\n}\nfunction unused() {\n  return 0;\n}\n",
	"src/cart.ts": uses("cartTotal"),
	"src/invoice.ts": uses("invoiceLine"),
	"src/receipt.ts": uses("receiptLine"),
	"src/net/limits.ts": RETRY,
	"src/net/client.gen.ts": RETRY,
	"test/limits.test.ts": RETRY,
	"built/limits.js": RETRY,
	"node_modules/dep/limits.js": RETRY,
};
const listed = (text) => text.split("\n").flatMap((line) => /^([^ [].*?) · /.exec(line)?.[1] ?? []);
const filesFor = async (pi, ...args) => listed((await pi.call(map(...args))).text);

test("a query in plain words finds names by their parts, and tests and generated files rank low", async () => {
	const pi = await start({ files });
	expect((await pi.call(map(".", "Why are retries rate limited?"))).text).toMatchInlineSnapshot(`
		"[map of . for "Why are retries rate limited?" · 3 of 8 files match]
		src/net/limits.ts · 6 lines
		  1-6 export class RateLimiter
		  2-4 RateLimiter.retryAfter(response)
		test/limits.test.ts · 6 lines · test
		  1-6 export class RateLimiter
		  2-4 RateLimiter.retryAfter(response)
		src/net/client.gen.ts · 6 lines · generated
		  1-6 export class RateLimiter
		  2-4 RateLimiter.retryAfter(response)"
	`);
});

test("with no query, what the rest depends on comes first", async () => {
	const pi = await start({ files });
	const overview = await filesFor(pi, ".");
	expect([overview[0], overview.slice(-2).sort()]).toEqual([
		"src/money.ts",
		["src/net/client.gen.ts", "test/limits.test.ts"],
	]);
	expect((await pi.call(["smart_read", { path: "src", wait: true }])).text).toMatch(
		/^\[map of src · 6 files\]\nsrc\/money.ts/,
	);
});

test("of two files that match alike, the one that is used ranks higher", async () => {
	const parse = "export function parseDate(text) {}\n";
	const user = (from) => `import { parseDate } from "./${from}";\n${"// Other matters.\n".repeat(30)}`;
	for (const used of ["aa", "zz"]) {
		const pi = await start({ files: { "aa.ts": parse, "zz.ts": parse, "u1.ts": user(used), "u2.ts": user(used) } });
		expect((await filesFor(pi, ".", "date"))[0]).toBe(`${used}.ts`);
	}
});

test("a folder limits it, and may be an ignored one or lie outside", async () => {
	const pi = await start({ files: { ...files, "../other/limits.py": "def retry(): pass\n" } });
	expect(await filesFor(pi, "test/", "retry")).toEqual(["test/limits.test.ts"]);
	expect(await filesFor(pi, "built", "retry")).toEqual(["built/limits.js"]);
	expect(await filesFor(pi, "node_modules/dep", "retry")).toEqual(["node_modules/dep/limits.js"]);
	expect(await filesFor(pi, "../other", "retry")).toEqual([expect.stringMatching(/.\/other\/limits.py$/)]);
});

test("it finds documents, code with no grammar and other scripts, and says when nothing matches", async () => {
	const pi = await start({
		files: {
			"docs/deploy.md": "# Notes\n\nRoll back by hand.\n",
			"game.jl": "function spawn() end\n",
			"a.py": "def f():\n    # 计算订单总价 größe\n    pass\n",
		},
	});
	expect((await pi.call(map(".", "roll back"))).text).toContain("\ndocs/deploy.md · 3 lines · see line 3");
	for (const [query, file] of [
		["spawn", "game.jl"],
		["订单", "a.py"],
		["Größe", "a.py"],
	])
		expect(await filesFor(pi, ".", query)).toEqual([file]);
	expect((await pi.call(map(".", 'zebra" OR NEAR(*'))).text).toBe(
		'[map of . for "zebra" OR NEAR(*" · 0 of 4 files match]\n[try other words, or no query for an overview]',
	);
});

test("pages hold about 2,000 tokens, and each file once", async () => {
	const code = (n) =>
		Array.from(
			{ length: 12 },
			(_, m) => `export function handleOrder${n}Step${m}(request: Request, options: Options) {}\n`,
		).join("");
	const many = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`src/orders/handlers/file${n}.ts`, code(n)]));
	const pages = await allPages(await start({ files: many }), map("src", "order"));
	expect(pages.flatMap(listed).sort()).toEqual(Object.keys(many).sort());
	expect(Math.max(...pages.map(countTokens))).toBeGreaterThan(1500);
	expect(Math.max(...pages.map(countTokens))).toBeLessThan(2300);
});

test("a file that read blocks is neither counted nor named, and a redaction holds", async () => {
	const hides = rewritesReads((text) => text.replaceAll("retryAfter", "retryHidden"));
	const pi = await start({ files, before: [blocksReads("client"), hides] });
	const { text } = await pi.call(map(".", "retry"));
	expect(text).toMatch(/2 of 8 files match.*RateLimiter.retryHidden/s);
	expect(text).not.toMatch(/client|retryAfter|not covered/);
	expect(await filesFor(pi, ".", "after")).toEqual([]);
});

test("a map is no look at a file: it stands in the way of no write", async () => {
	const pi = await start({ files });
	expect(printedCalls((await pi.call(map(".", "money"))).text)).toEqual([]);
	expect(await pi.call(["write", { path: "src/money.ts", content: "" }])).toMatchObject({ isError: false });
});

const chatter = Object.fromEntries(
	Array.from({ length: 40 }, (_, n) => [
		`src/step${n}.ts`,
		`// Logs the cost of a request, as computed elsewhere.\nexport function step${n}() {}\n`,
	]),
);

test("a name made of the query's words leads, and the first page is then short", async () => {
	const prices = `export function calculateCost(request) {}\n${"export const other = 1;\n".repeat(50)}`;
	const pi = await start({ files: { ...chatter, "src/prices.ts": prices } });
	const pages = await allPages(pi, map(".", "where is the cost computed"));
	expect(pages[0]).toMatch(/match\]\nsrc\/prices.ts · 51 lines\n {2}1 export function calculateCost/);
	expect(pages.map((page) => listed(page).length)).toEqual([5, 24, 12]);
	expect(new Set(pages.flatMap(listed)).size).toBe(41);
});

test("a weak match is short and says so, and words that no file in the folder has are named", async () => {
	const pi = await start({ files: { ...chatter, "ops/notes.md": "helm\n" } });
	const { text } = await pi.call(map("src", "Kubernetes helm request"));
	expect(text.split("\n")[1]).toBe(
		"[weak match: each file has only a small part of the query · not found: Kubernetes, helm]",
	);
	expect(listed(text)).toHaveLength(5);
	expect((await pi.call(map(".", "fix the helm notes, logCost"))).text.split("\n")[1]).toBe("[not found: logCost]");
});

test("a word that only blocked files have is not found", async () => {
	const hidden = Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`private/${n}.md`, "merger\n"]));
	const pi = await start({ files: { ...chatter, ...hidden }, before: [blocksReads("private")] });
	expect((await pi.call(map(".", "request cost merger"))).text).toContain("not found: merger]");
});
