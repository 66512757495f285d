// What a change of level costs. From `medium`, one rating of `high` is followed only where that is cheap.
import { fauxAssistantMessage, fauxProvider } from "@earendil-works/pi-ai";
import { afterEach, expect, test, vi } from "vitest";
import { filler, KEEPS_CACHE, start, withLargeCache } from "./setup.ts";

afterEach(() => vi.useRealTimers());

const costing = (input, output, cacheRead, cacheWrite) => ({
	model: { cost: { input, output, cacheRead, cacheWrite } },
});

test.for([
	[
		"the usual prices",
		costing(4, 20, 0.4, 5),
		"medium",
		/[\d,]+ tokens would miss the cache \(~\$0\.\d+\), so a change of one level waits/,
	],
	["no prices", {}, "medium", /tokens would miss the cache, so a change of one level waits/],
	["no discount for the cache", costing(4, 20, 0, 0), "high", /free, because this model charges the same/],
	["a miss that is cheap beside its output", costing(1, 20, 0.5, 0), "high", /which is cheap enough/],
	["a cache that outlasts a change", { model: KEEPS_CACHE }, "high", /free, because this model keeps its cache/],
])("on a model with %s", async ([, options, level, price]) => {
	const pi = await withLargeCache(options);
	expect((await pi.status()).match(/A change now: .*/)[0]).toMatch(price);
	expect(await pi.levelsFor("high")).toEqual([level]);
});

test("a small cache is costly where output is cheap", async () => {
	const pi = await start(costing(10, 10, 1, 12.5));
	await pi.run(`rate:medium ${filler(400)}`, ["Done."]);
	expect(pi.session.getContextUsage().tokens).toBeLessThan(15_000);
	expect(await pi.levelsFor("high")).toEqual(["medium"]);
});

test.for([
	["a long pause", () => vi.advanceTimersByTime(61 * 60_000)],
	["a compaction", (pi) => pi.compact()],
])("a change is free after %s", async ([, letCacheLapse]) => {
	vi.useFakeTimers({ toFake: ["Date"] });
	const pi = await withLargeCache();
	await pi.run(`rate:medium ${filler(3000)}`, ["Done."]);
	await letCacheLapse(pi);
	expect(await pi.status()).toContain("A change now: free, because the cache is cold");
	expect(await pi.levelsFor("high")).toEqual(["high"]);
});

test.for([
	["an API key", { type: "api_key", key: "sk-made-up" }, ["medium", "high", "high", "high", "xhigh"]],
	["a token in the place of a key", { type: "api_key", key: "made-up" }, Array(5).fill("medium")],
	["Sign in with ChatGPT", { type: "oauth", access: "a", refresh: "r", expires: 9e12 }, Array(5).fill("medium")],
])("OpenAI's model keeps its cache only with an API key: %s", async ([, credential, expected]) => {
	const pi = await start({ agentFiles: { "auth.json": JSON.stringify({ openai: credential }) } });
	// A scripted model takes OpenAI's place, with pi's own ways to log in there. It sends nothing anywhere.
	const { modelRuntime } = pi.session;
	const openai = fauxProvider({ provider: "openai", models: [{ id: "gpt", reasoning: true, contextWindow: 1e6 }] });
	const thinkingLevelMap = { xhigh: "xhigh" };
	Object.assign(openai.getModel(), KEEPS_CACHE, { baseUrl: "https://api.openai.com/v1", thinkingLevelMap });
	modelRuntime.registerNativeProvider({ ...openai.provider, auth: modelRuntime.getProvider("openai").auth });
	await modelRuntime.refresh({ allowNetwork: false });
	await pi.session.setModel(openai.getModel());

	const levels = [];
	const replies = (content) => (_context, options) => {
		levels.push(options.reasoning);
		return fauxAssistantMessage(content);
	};
	const fails = (id) => replies([{ type: "toolCall", id, name: "bash", arguments: { command: "false" } }]);
	openai.setResponses([replies("Done."), ...["a", "b", "c"].map(fails), replies("Done.")]);
	await pi.session.prompt(`rate:medium ${filler(1700)}`);
	await pi.session.prompt("rate:high");
	expect(levels).toEqual(expected);
});
