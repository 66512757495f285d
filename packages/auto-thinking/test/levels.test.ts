// The level in the request that the main model received.
import { join } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS, skill, words } from "@pi-lean/tooling/testing";
import { expect, test, vi } from "vitest";
import { excerptIn, fails } from "./server.ts";
import { CONFIG, JUDGE, start, withLargeCache } from "./setup.ts";

const BASH = [["bash", { command: "true" }]];

test("each prompt gets its level, a continuation changes nothing, and it introduces itself once", async () => {
	const chosen = [];
	const listens = (api) => void api.events.on("pi-lean/thinking/v1", (payload) => chosen.push(payload));
	const pi = await start({ before: [listens] });
	expect(await pi.levelsFor("high", "low", "keep", "xhigh")).toEqual(["high", "low", "low", "xhigh"]);
	for (const prompt of ["yes", "Continue.", "ok do it"]) await pi.run(prompt, ["Done."]);
	expect([pi.levels.slice(4), pi.server.requests.length, pi.shown()]).toEqual([
		Array(3).fill("xhigh"),
		7,
		"lean: thinking xhigh",
	]);
	expect(chosen[0]).toEqual({ level: "high", classifier: JUDGE, latencyMs: expect.any(Number) });
	await pi.restart("new");
	expect(await pi.levelsFor("low")).toEqual(["low"]);
	expect(pi.notices).toEqual([{ level: "info", text: expect.stringContaining("now sets the thinking level") }]);
	expect(await pi.status()).toMatch(
		/^Thinking level: low, because the prompt looks like a small edit.*Rated low by \S+ in \d+ ms\nClassifier: judge\/org\/small:3b\nBounds: low to xhigh/s,
	);
	expect(JSON.stringify(pi.requests)).not.toMatch(/auto-thinking (is|now)|now sets|rated \w+ by/);
});

test("with no config, the built-in classifier rates", async () => {
	const pi = await start({ config: "" });
	await pi.run("rename foo to bar in utils.py", ["Done."]);
	await pi.run("the workers deadlock under load now and then. find the root cause and redesign the locking", ["Done."]);
	expect(pi.levels).toEqual(["low", expect.stringMatching(/high$/)]);
	expect(pi.server.requests).toEqual([]);
});

test.for([
	[{ minLevel: "medium", maxLevel: "high" }, {}, ["medium", "high"]],
	[{}, { thinkingLevelMap: { max: "max" } }, ["low", "high"]],
	[{}, { thinkingLevelMap: { low: null, medium: null } }, ["high", "high"]],
	[{ maxLevel: "max" }, { thinkingLevelMap: { max: "max" } }, ["low", "max"]],
])("bounds %j on a model with %j", async ([config, model, expected]) => {
	expect(await (await start({ config, model })).levelsFor("low", "xhigh")).toEqual(expected);
});

test.for([
	[{ enabled: false }, {}, '"enabled" is false'],
	[{ classifier: null }, {}, '"classifier" is null'],
	[{}, { reasoning: false }, "does not reason"],
	[{ minLevel: "xhigh" }, { thinkingLevelMap: {} }, "offers no level within the bounds"],
	[{ minLevel: "high", maxLevel: "low" }, {}, "minLevel, high, is over maxLevel, low"],
	[{ maxLevel: "hihg" }, {}, '"maxLevel" must be one of off, minimal, low, medium, high, xhigh, max, not "hihg"'],
	[{ max_level: "low" }, {}, '"max_level" is not a setting; the settings are enabled, classifier, minLevel'],
	[{ classifier: false }, {}, '"classifier" must be "builtin", "provider/model" or null, not false'],
	['{"maxLevel": "low",', {}, "is not valid JSON"],
])("with %j and a model with %j, nothing is classified", async ([config, model, why]) => {
	const pi = await start({ config, model });
	const level = pi.session.thinkingLevel;
	expect(await pi.levelsFor("xhigh", "low")).toEqual([level, level]);
	expect([pi.server.requests, pi.shown()]).toEqual([[], undefined]);
	expect(await pi.status()).toContain(why);
	expect(pi.warnings()).toHaveLength(/Level|JSON|must be/.test(why) ? 1 : 0);
});

test("the config is read again on each prompt, as Windows saves it too", async () => {
	const pi = await start();
	expect(await pi.levelsFor("xhigh")).toEqual(["xhigh"]);
	const saved = Buffer.from(`\uFEFF{\r\n"classifier": "${JUDGE}", "maxLevel": "high"}`, "utf16le");
	pi.write({ [join(pi.agentDir, CONFIG)]: saved });
	expect(await pi.levelsFor("xhigh")).toEqual(["high"]);
});

test("a project may lower the ceiling", async () => {
	const pi = await start({ project: { maxLevel: "high" } });
	expect(await pi.levelsFor("xhigh")).toEqual(["high"]);
});

test("a project's own classifier and higher limits apply only with the user's consent", async () => {
	const project = { classifier: "judge/other", minLevel: "xhigh", maxLevel: "max", maxTokens: 9000 };
	const pi = await start({ config: { maxLevel: "high", maxTokens: 50 }, project });
	expect(await pi.levelsFor("xhigh", "low")).toEqual(["high", "low"]);
	expect(pi.server.requests[0]).toMatchObject({ model: "org/small:3b", max_completion_tokens: 50 });
	expect((await pi.status()).match(/: not answered/g)).toHaveLength(4);
	await pi.command("/auto-thinking project allow");
	expect(await pi.levelsFor("low")).toEqual(["xhigh"]);
	expect(pi.server.requests.at(-1)).toMatchObject({ model: "other", max_completion_tokens: 9000 });
});

test("a project cannot have prompts sent to a classifier while the user has it turned off", async () => {
	const pi = await start({ config: { enabled: false }, project: { enabled: true, classifier: "judge/other" } });
	expect([await pi.levelsFor("xhigh"), pi.server.requests]).toEqual([["medium"], []]);
});

test("skills and templates are rated as expanded", async () => {
	const pi = await start({
		agentFiles: { "skills/s/SKILL.md": `${skill("s")}rate:xhigh`, "prompts/t.md": "Do $1, rate:low" },
	});
	await pi.run("/skill:s", ["Done."]);
	await pi.run("/t this", ["Done."]);
	expect(pi.levels).toEqual(["xhigh", "low"]);
});

test("each steer and follow-up gets its own level, and what an extension injects is not rated", async () => {
	const queues = (api) =>
		api.on("tool_call", async () => {
			api.sendUserMessage("Injected, rate:xhigh", { deliverAs: "followUp" });
			await vi.waitFor(() => expect(pi.session.pendingMessageCount).toBe(1), PATIENCE_MS);
			await pi.session.followUp("/t later");
			await pi.session.steer("Steer, rate:high");
		});
	const pi = await start({ before: [queues], agentFiles: { "prompts/t.md": "Do $1, rate:medium" } });
	await pi.run("Start, rate:low", [BASH, "Steered.", "Noted.", "Followed."]);
	expect(pi.levels).toEqual(["low", "high", "high", "medium"]);
	await pi.session.sendUserMessage("While idle, rate:xhigh");
	expect(pi.server.requests).toHaveLength(3);
});

test("a follow-up that was queued while pi was idle is rated", async () => {
	const pi = await start();
	await pi.session.followUp("Later, rate:xhigh");
	await pi.run("First, rate:low", ["One.", "Two."]);
	expect(pi.levels).toEqual(["low", "xhigh"]);
});

test("of two prompts in one request, the harder sets the level", async () => {
	const queues = (api) =>
		api.on("tool_call", async () => {
			for (const rating of ["xhigh", "low"]) await pi.session.steer(`rate:${rating}`);
		});
	const pi = await start({ before: [queues], agentFiles: { "settings.json": '{"steeringMode": "all"}' } });
	await pi.run("rate:medium", [BASH]);
	expect(pi.levels).toEqual(["medium", "xhigh"]);
});

const delays = [];
/** Makes pi's event reach the extensions after this one late. */
const slowly = (api) =>
	api.on("thinking_level_select", () => {
		delays.push(sleep(60));
		return delays.at(-1);
	});

/** pi starts on an event, and passes it on after a delay, within one turn of the event loop. */
async function lateEventsDelivered() {
	await nextTurn();
	await Promise.all(delays);
	await nextTurn();
}

test.for([[[]], [[slowly]]])(
	"a manual change pauses it until on; its own changes and model switches do not (%#)",
	async ([before]) => {
		const pi = await start({ before });
		const main = pi.session.model;
		await pi.levelsFor("high", "low");
		await pi.session.setModel(pi.session.modelRuntime.getModel("judge", "plain"));
		await pi.session.setModel(main);
		await lateEventsDelivered();
		expect(await pi.levelsFor("xhigh")).toEqual(["xhigh"]);
		pi.session.setThinkingLevel("minimal");
		expect([await pi.levelsFor("high"), pi.shown()]).toEqual([["minimal"], "lean: auto-thinking paused"]);
		await pi.session.reload();
		await pi.restart("resume");
		expect(await pi.levelsFor("high")).toEqual(["minimal"]);
		await pi.command("/auto-thinking on");
		expect([await pi.levelsFor("high"), pi.shown()]).toEqual([["high"], "lean: thinking high"]);
		await lateEventsDelivered();
	},
);

test("a manual change during the classification wins", async () => {
	const answer = () => {
		pi.session.setThinkingLevel("low");
		return "xhigh";
	};
	const pi = await start({ answer });
	expect(await pi.levelsFor("any")).toEqual(["low"]);
});

test("off holds for this conversation, across a reload", async () => {
	const pi = await start();
	await pi.command("/auto-thinking off");
	await pi.session.reload();
	expect([await pi.levelsFor("high"), pi.shown()]).toEqual([["medium"], undefined]);
	await pi.restart("new");
	expect(await pi.levelsFor("high")).toEqual(["high"]);
	expect((await pi.command("/auto-thinking maybe"))[0]).toMatchObject({ level: "error" });
});

test.for([
	[
		"holds against single ratings",
		"high medium low medium high keep medium",
		"medium medium medium medium medium medium medium",
	],
	["moves on two that agree", "high keep high medium medium", "medium medium high high medium"],
	["moves on a gap of two, both ways", "xhigh low", "xhigh low"],
	[
		"does not flap",
		"xhigh low xhigh low xhigh low xhigh low xhigh low",
		"xhigh low xhigh xhigh xhigh xhigh xhigh xhigh xhigh xhigh",
	],
	[
		"does not ratchet",
		"xhigh low xhigh high medium high medium medium low low",
		"xhigh low xhigh xhigh high high high medium medium low",
	],
])("with a large cache, it %s", async ([, ratings, levels]) => {
	const pi = await withLargeCache();
	expect((await pi.levelsFor(...ratings.split(" "))).join(" ")).toBe(levels);
});

test("a chat classifier gets bounded data and the configured call, and its usage is in pi's totals", async () => {
	const pi = await start({ answer: () => "<think>low? no</think>\n**High**" });
	await pi.run("First.", [`${words(200)}Shall I?`]);
	const before = pi.session.getSessionStats().tokens.input;
	pi.write({ [join(pi.agentDir, CONFIG)]: JSON.stringify({ classifier: JUDGE, classifierLevel: "low" }) });
	await pi.run(`Start ${"x".repeat(2_000_000)} end.`, ["Done."]);
	const [first, second] = pi.server.requests;
	const { prompt, previousReply } = excerptIn(second);
	expect(pi.levels).toEqual(["high", "high"]);
	expect(JSON.stringify(second).length).toBeLessThan(8000);
	expect([prompt.slice(0, 6), prompt.slice(-4), previousReply.slice(-8)]).toEqual(["Start ", "end.", "Shall I?"]);
	expect([first.reasoning_effort, first.max_completion_tokens, second.reasoning_effort]).toEqual([
		undefined,
		4096,
		"low",
	]);
	expect([before, pi.session.getSessionStats().tokens.input]).toEqual([700, 1400]);
});

test("a decision model is asked a choice", async () => {
	const rating = { type: "choice", choice: "xhigh", confidence: 0.9, probabilities: { xhigh: 0.9, high: 0.1 } };
	const answer = () => fails(200, "application/json", JSON.stringify({ answers: { rating } }));
	const pi = await start({ config: { classifier: "typesafe/jev-latest" }, answer });
	expect(await pi.levelsFor("any")).toEqual(["xhigh"]);
	expect(pi.server.requests[0].state.prompt).toBe("A task, rate:any");
});
