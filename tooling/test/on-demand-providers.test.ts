// Loading a deferred tool, on providers that refuse what the real ones would, with pi-smart-reader beside pi-xray.
import { join } from "node:path";
import { expect, test } from "vitest";
import { MODELS, startOn } from "../../packages/smart-reader/test/strict-server.ts";
import xray from "../../packages/xray/src/extension.ts";

const IN_PLACE = { supportsMidConvoSystemMessages: true };
const withCompat = (model, compat) => ({ ...model, compat: { ...model.compat, ...IN_PLACE, ...compat } });
const CLAUDE_IN_PLACE = withCompat(MODELS.droppingClaude, { supportsMidConvoToolChanges: true });
const REFUSING_IN_PLACE = withCompat(MODELS.newestClaude, { supportsMidConvoToolChanges: true });
const GPT_IN_PLACE = withCompat(MODELS.responses, { supportsAdditionalTools: true });

const LOAD = ["load_tools", { names: ["widen"] }];
const DIRECT_CALL = ["widen", { by: 2 }];
const WRAPPED_CALL = ["load_tools", { call: "widen", arguments: '{"by": 2}' }];

function kit(pi) {
	pi.registerTool({
		name: "other",
		label: "other",
		description: "Other.",
		parameters: { type: "object" },
		execute() {},
	});
	pi.registerTool({
		name: "widen",
		label: "widen",
		description: "Widens a record. A second sentence.",
		promptSnippet: "Widen records",
		promptGuidelines: ["Widen before you narrow"],
		parameters: { type: "object", properties: { by: { type: "number" } } },
		execute: async (_id, { by }) => ({ content: [{ type: "text", text: `Widened by ${by}.` }] }),
	});
}

async function startDeferring(model) {
	const started = await startOn([model], { after: [kit, xray] });
	started.pi.write({ [join(started.pi.agentDir, "pi-xray/config.json")]: '{"deferredTools": {"widen": true}}' });
	return started;
}

/** The parts that a cache goes by. Anthropic leaves a tool with `defer_loading` out of the cached text. */
function cachedParts({ tools = [], system, messages, input }) {
	const withoutMarkers = (key, value) => {
		if (key === "content" && typeof value === "string") return [{ type: "text", text: value }];
		return key === "cache_control" || key === "prompt_cache_breakpoint" ? undefined : value;
	};
	const parts = [tools.filter((tool) => !tool.defer_loading), system, ...(messages ?? input)];
	return parts.map((part) => JSON.stringify(part, withoutMarkers));
}

function expectOnlyGrowth(requests) {
	for (const [index, later] of requests.slice(1).entries()) {
		const earlier = cachedParts(requests[index]);
		expect(cachedParts(later).slice(0, earlier.length)).toEqual(earlier);
	}
}

test.for([
	["Claude that takes tools in place", CLAUDE_IN_PLACE, DIRECT_CALL, "keeps"],
	["GPT that takes tools in place", GPT_IN_PLACE, DIRECT_CALL, "keeps"],
	["Claude that takes tools in place, and refuses any other change", REFUSING_IN_PLACE, WRAPPED_CALL, "keeps"],
	["Claude that refuses a change of tools", MODELS.newestClaude, WRAPPED_CALL, "keeps"],

	["an older Claude", MODELS.olderClaude, DIRECT_CALL, "loses"],
	["DeepSeek", MODELS.deepSeek, DIRECT_CALL, "loses"],
	["Gemini", MODELS.gemini, DIRECT_CALL, "loses"],
	["a local model", MODELS.completions, DIRECT_CALL, "loses"],
])("%s loads and calls a tool without a refusal", async ([, model, call, cache]) => {
	const { server, run, work, restart, troubles, lastRequest } = await startDeferring(model);
	await work(1);
	expect(lastRequest()).not.toContain("A second sentence");
	await run("Widen it.", [LOAD, call]);
	expect(lastRequest()).toContain("Widened by 2.");
	await restart();
	await run("Widen it again.", [call]);
	expect(lastRequest().match(/Widened by 2/g)).toHaveLength(2);
	expect(lastRequest()).not.toContain("deferred by pi-xray");
	expect(troubles()).toEqual([]);
	if (cache === "keeps") expectOnlyGrowth(server.requests);
});

test.for([
	[CLAUDE_IN_PLACE, DIRECT_CALL],
	[MODELS.newestClaude, WRAPPED_CALL],
])("a loaded tool can still be called after its loading has been folded (%#)", async ([model, call]) => {
	const { pi, server, run, work, folds, troubles, lastRequest } = await startDeferring(model);
	await run("Load it.", [LOAD]);
	await work(12);
	await pi.command("/smart-reader fold");
	await work(1);
	expect(folds()).not.toEqual([]);
	const afterFold = server.requests.length - 1;
	await run("Widen it.", [LOAD, call]);
	expect(lastRequest()).toContain("Widened by 2.");
	expect(troubles()).toEqual([]);
	expectOnlyGrowth(server.requests.slice(afterFold));
});

const SWITCHES = ["defer tool other", "on tool widen", "off tool widen"];
const REFUSING = { "any change": MODELS.newestClaude, "a change of earlier text": REFUSING_IN_PLACE };

test.for(Object.keys(REFUSING).flatMap((what) => SWITCHES.map((command) => [what, command])))(
	"a model that refuses %s goes on after /xray %s, also after a reload",
	async ([what, command]) => {
		const { pi, server, work, troubles } = await startDeferring(REFUSING[what]);
		await work(1);
		expect((await pi.command(`/xray ${command}`))[0].text).toContain("saved in");
		await work(1);
		await pi.session.reload();
		await work(1);
		expect(troubles()).toEqual([]);
		expectOnlyGrowth(server.requests);
	},
);
