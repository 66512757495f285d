// The rules that look beyond one prompt's rating: approvals, requests for thought, and work that is not done.
import { fauxAssistantMessage } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import { excerptIn, fails } from "./server.ts";
import { JUDGE, start, withLargeCache } from "./setup.ts";

const BUILT_IN = { config: "" };
const EASY = "rename foo to bar in utils.py";
const HARD_PROPOSAL =
	"The workers deadlock under load, because two of them take the locks in a different order. I could redesign the " +
	"locking across the scheduler and the queue, and look for the root cause of the lost jobs too. Shall I go ahead?";

/** A classifier that reads the rating off the reply where the prompt has none. */
function readsReply(body) {
	const { prompt, previousReply } = excerptIn(body);
	return /rate:(\w+)/.exec(`${prompt} ${previousReply}`)?.[1] ?? "keep";
}

test.for(["yes", "go on", "yeah let's do that", "do it, thanks", "ok that works"])(
	"%j takes the difficulty of what it approves",
	async (approval) => {
		const pi = await start(BUILT_IN);
		await pi.run(EASY, [HARD_PROPOSAL]);
		await pi.run(approval, ["Done."]);
		expect(pi.levels).toEqual(["low", expect.stringMatching(/high$/)]);
		expect(await pi.status()).toMatch(/An approval, of a reply rated x?high by builtin/);
	},
);

test.for(["no", "No thanks.", "stop", "never mind", "no, don’t do that", "not now", "👎", "it works now"])(
	"%j approves nothing",
	async (prompt) => {
		const pi = await start(BUILT_IN);
		await pi.run(EASY, [HARD_PROPOSAL]);
		await pi.run(prompt, ["All right."]);
		expect(pi.levels).toEqual(["low", "low"]);
		expect(await pi.status()).not.toContain("An approval");
	},
);

test.for([
	["Want me to stage and commit what we have?", /^low$/],
	["**Want me to commit `queue.ts`?**", /^low$/],
	["Should I change the scheduler to push jobs through one queue?", /high$/],
	["Want me to commit, and then redesign the locking?", /high$/],
])("an offer only to commit is easy, however hard the work that the reply reports: %s", async ([offer, level]) => {
	const pi = await start(BUILT_IN);
	await pi.run(EASY, [HARD_PROPOSAL.replace("Shall I go ahead?", offer)]);
	await pi.run("yes", ["Done."]);
	expect(pi.levels).toEqual(["low", expect.stringMatching(level)]);
});

test("a model classifier is asked about an approval, and sees both ends of a long reply", async () => {
	const pi = await start({ answer: readsReply });
	await pi.run("rate:low", [`My plan, rate:xhigh. ${"More. ".repeat(5000)}Shall I?`]);
	await pi.restart("resume");
	await pi.run("yes", ["Done."]);
	const { prompt, previousReply } = excerptIn(pi.server.requests[1]);
	expect([pi.levels, prompt]).toEqual([["low", "xhigh"], "yes"]);
	expect(previousReply).toMatch(/^My plan.{2900,3010}Shall I\?$/s);
	expect(await pi.status()).toContain(`An approval, of a reply rated xhigh by ${JUDGE} in`);
});

test("an approval never lowers the level", async () => {
	const pi = await start({ answer: readsReply });
	await pi.run("rate:high", ["Next I would run the tests, rate:low. Shall I?"]);
	await pi.run("yes", ["Done."]);
	expect([pi.levels, pi.server.requests.length]).toEqual([["high", "high"], 2]);
});

test("with nothing to approve, the classifier is not asked, and status does not name it", async () => {
	const pi = await start({ answer: readsReply });
	await pi.run("continue", ["Hello."]);
	expect(await pi.status()).toContain('Rated "no new work" by builtin');
	await pi.run("rate:low", ["All of that is done, rate:xhigh."]);
	await pi.run("ok, thanks!", ["You are welcome."]);
	expect([pi.levels, pi.server.requests.length]).toEqual([["medium", "low", "low"], 1]);
	expect(await pi.status()).toContain('Rated "no new work" by builtin');
});

test("go on, as a steer, means the task in hand and not an older proposal", async () => {
	const steers = (api) => api.on("tool_call", () => void pi.session.steer("go on"));
	const pi = await start({ answer: readsReply, before: [steers] });
	await pi.run("rate:low", ["I could do more, rate:xhigh."]);
	await pi.run("No, rate:low", [[["bash", { command: "true" }]]]);
	expect([pi.levels, pi.server.requests.length]).toEqual([["low", "low", "low"], 2]);
});

test.for(["length", "aborted"])("go on, after a reply that ended with %s, approves nothing", async (stopReason) => {
	const pi = await start({ answer: readsReply });
	pi.model.setResponses([fauxAssistantMessage("So far, rate:xhigh", { stopReason })]);
	await pi.session.prompt("rate:low");
	await pi.run("go on", ["Done."]);
	expect([pi.levels, pi.server.requests.length]).toEqual([["low"], 1]);
});

test.for([
	["the built-in classifier", BUILT_IN],
	["a model that rates it low", {}],
	["a model that fails", { answer: () => fails(500, "text/plain", "Down") }],
])("asking for thought gives high, with %s", async ([, options]) => {
	const pi = await start(options);
	await pi.run("commit and push. ultrathink. rate:low", ["Done."]);
	expect(pi.levels).toEqual(["high"]);
	expect(await pi.status()).toContain("high, because you asked for careful thought");
});

test("asking for thought wins over a large cache, never lowers, and counts only if it is not negated", async () => {
	const pi = await withLargeCache();
	for (const prompt of ["don't think hard, rate:medium", "think hard, rate:low", "think hard, rate:xhigh"])
		await pi.run(prompt, ["Done."]);
	await pi.run("think harder, rate:low", ["Done."]);
	expect(pi.levels.slice(1)).toEqual(["medium", "high", "xhigh", "xhigh"]);
});

test.for([
	[{ maxLevel: "medium" }, {}, "medium"],
	[{ maxLevel: "max" }, { thinkingLevelMap: { high: null, max: "max" } }, "max"],
])("with %j on a model with %j, asking for thought gives %s", async ([config, model, level]) => {
	const pi = await start({ config, model });
	await pi.run("ultrathink, rate:low", ["Done."]);
	expect(pi.levels).toEqual([level]);
});

test("what still does not work is not answered at a lower level, also after a switch of model", async () => {
	const pi = await start();
	await pi.levelsFor("high");
	await pi.run("still failing, rate:low", ["Done."]);
	expect(await pi.status()).toContain("high, because you said that it still does not work");
	await pi.run("same error, rate:xhigh", ["Done."]);
	pi.session.settingsManager.setDefaultThinkingLevel("low");
	await pi.session.setModel(pi.session.model);
	expect(pi.session.thinkingLevel).toBe("low");
	await pi.run("that didn't help, rate:medium", ["Done."]);
	await pi.levelsFor("low");
	expect(pi.levels).toEqual(["high", "high", "xhigh", "xhigh", "low"]);
});

test("unsolved work keeps its level where the classifier fails, and the warning says who rated it", async () => {
	const pi = await start();
	await pi.levelsFor("xhigh");
	pi.session.settingsManager.setDefaultThinkingLevel("low");
	await pi.session.setModel(pi.session.model);
	pi.server.answer = () => fails(500, "text/plain", "Down");
	await pi.run("still failing", ["Done."]);
	expect(pi.levels).toEqual(["xhigh", "xhigh"]);
	expect(pi.warnings()).toEqual([expect.stringContaining("so the built-in classifier rates this prompt")]);
});

test("the user's own level wins over every rule", async () => {
	const pi = await start(BUILT_IN);
	await pi.run("think hard", [HARD_PROPOSAL]);
	pi.session.setThinkingLevel("minimal");
	for (const prompt of ["yes", "still broken", "ultrathink"]) await pi.run(prompt, [HARD_PROPOSAL]);
	expect(pi.levels.slice(1)).toEqual(Array(3).fill("minimal"));
});
