// What is at stake sets a minimum level, and ordinary work starts lower where the level can rise later.
import { expect, test } from "vitest";
import { RATINGS } from "../src/levels.ts";
import { classify } from "../src/rating/built-in/classify.ts";
import { classifyWith } from "../src/rating/built-in/classify-with.ts";
import { FEATURE_SLOTS } from "../src/rating/built-in/linear-model.ts";
import { WORK_KINDS } from "../src/work-kinds.ts";
import { fails } from "./server.ts";
import { KEEPS_CACHE, start, withLargeCache } from "./setup.ts";

const BUILT_IN = { config: "" };
const HOLE = "there's a security hole in auth, fix it";
const LARGE_BUT_ORDINARY = "replace styled components with tailwind across the whole app and update all the screens";

test.for([
	[HOLE, "security"],
	["the app crashes on start, fix it", "crash"],
	["we're losing data", "data"],
	["the invoice total is wrong", "money"],
	["fix the deadlock", "concurrency"],
	["deploy to production", "production"],
	["review this", "review"],
	["fix the typo in the readme, and then deploy to production", "production"],
	["修复这个崩溃", "crash"],
])("%j is rated high or above, as %s", ([prompt, kind]) => {
	expect(classify(prompt)).toEqual({ kind, rating: expect.stringMatching(/high$/) });
});

test.for(["fix the typo", "fix the typo in SECURITY.md", "rename CrashDialog to ErrorDialog", "commit this"])(
	"%j is a small order, and neither an approval nor risky",
	(prompt) => {
		expect(classify(prompt)).toEqual({ kind: "ordinary", rating: "low" });
	},
);

test.for(["yesterday the list had more rows in it", "can you make sure that the names are sorted"])(
	"%j only looks as if it had a word of approval",
	(prompt) => {
		expect(classify(prompt).rating).not.toBe("keep");
	},
);

test.for([
	["the built-in classifier", BUILT_IN],
	["a model that rates everything low", { answer: () => "low" }],
	["a model that takes everything for an approval", { answer: () => "keep" }],
	["a model that fails", { answer: () => fails(500, "text/plain", "Down") }],
])("with %s, a fault is not low and a risk is high", async ([, options]) => {
	const pi = await start({ ...options, agentFiles: { "settings.json": '{"defaultThinkingLevel": "low"}' } });
	await pi.run("the modal won't close", ["Done."]);
	await pi.run(HOLE, ["Done."]);
	expect([pi.levels, pi.shown()]).toEqual([["medium", "high"], "lean: thinking high (security)"]);
	expect(await pi.status()).toMatch(/^Thinking level: high, because the prompt concerns security.\n/);
});

test.for([
	["the built-in classifier", BUILT_IN],
	["a model that rates everything low", { answer: () => "low" }],
])("with %s, a complaint about a reply at low is answered at medium", async ([, options]) => {
	const pi = await start(options);
	await pi.run("fix the typo", ["Done."]);
	await pi.run("no luck", ["Done."]);
	expect(pi.levels).toEqual(["low", "medium"]);
});

test("a risk that is named outright is neither trivial nor an approval, whatever the weights say", () => {
	const blank = (labels) => ({ weights: new Int8Array(FEATURE_SLOTS * labels.length), scale: 1 });
	const rating = blank(RATINGS);
	const kind = blank(WORK_KINDS);
	for (let slot = 0; slot < FEATURE_SLOTS; slot++) {
		rating.weights[slot * RATINGS.length + RATINGS.indexOf("low")] = 1;
		kind.weights[slot * WORK_KINDS.length + WORK_KINDS.indexOf("ordinary")] = 2;
	}
	const prompts = ["we have an outage", "`SIGSEGV` in the parser", "fix the typo in the outage report"];
	expect(prompts.map((prompt) => classifyWith({ rating, kind }, prompt).rating)).toEqual(["medium", "medium", "low"]);
});

test("an approval that might be more than that does not stay at low, and does not lower the level", async () => {
	const doubtful = "ok, go ahead with the password table";
	expect(classify(doubtful)).toEqual({ rating: "keep", kind: "ordinary", isDoubtfulApproval: true });
	const pi = await start(BUILT_IN);
	for (const prompt of ["fix the typo", "ok", doubtful]) await pi.run(prompt, ["Done."]);
	expect(await pi.status()).toContain("medium, because the prompt may be more than an approval.");
	for (const prompt of [HOLE, doubtful]) await pi.run(prompt, ["Done."]);
	expect(pi.levels).toEqual(["low", "low", "medium", "high", "high"]);
});

test("under a model classifier, a mere mention raises nothing", async () => {
	const pi = await start({ answer: () => "low" });
	await pi.run("fix the typo in SECURITY.md", ["Done."]);
	expect([pi.levels, pi.shown()]).toEqual([["low"], "lean: thinking low"]);
});

test("a risk is worth a large cache, where one hard prompt is not", async () => {
	const pi = await withLargeCache({ answer: () => "medium" });
	pi.server.answer = () => "high";
	await pi.run("A task", ["Done."]);
	expect(await pi.status()).toMatch(/medium, although the prompt looks like hard.* discard a large prompt cache/);
	pi.server.answer = () => "low";
	await pi.run(HOLE, ["Done."]);
	expect(pi.levels).toEqual(["medium", "medium", "high"]);
});

test("the user's ceiling and the user's own level win over a risk", async () => {
	const pi = await start({ config: { classifier: "builtin", maxLevel: "medium" } });
	await pi.run(HOLE, ["Done."]);
	expect(await pi.status()).toContain("security. That is the nearest level that your bounds and the model allow.");
	pi.session.setThinkingLevel("low");
	await pi.run(HOLE, ["Done."]);
	expect(pi.levels).toEqual(["medium", "low"]);
});

test.for([BUILT_IN, { answer: () => "low" }])(
	"an approval takes the stakes of what it approves (%#)",
	async (options) => {
		const pi = await start({ ...options, model: KEEPS_CACHE });
		await pi.run("commit this", ["Committed. Shall I deploy it to production?"]);
		await pi.run("yes", ["Done."]);
		expect(pi.levels).toEqual(["low", "high"]);
		expect(await pi.status()).toContain("high, because the work that you approved concerns production");
	},
);

test.for([
	["Saved. Want me to review the whole branch?", true],
	["Saved. Please review it and let me know if you want any changes.", false],
])("after %j, an approval calls for a review: %s", async ([reply, isReview]) => {
	const pi = await start({ ...BUILT_IN, model: KEEPS_CACHE });
	await pi.run("commit this", [reply]);
	await pi.run("do it", ["Done."]);
	expect(pi.shown().includes("(review)")).toBe(isReview);
});

test.for([
	[LARGE_BUT_ORDINARY, KEEPS_CACHE, "medium"],
	[LARGE_BUT_ORDINARY, {}, "high"],
	[`${LARGE_BUT_ORDINARY}. think hard`, KEEPS_CACHE, "high"],
	["dont code yet, propose a design for plugins", KEEPS_CACHE, "high"],
	["passes locally, fails in ci, no idea why", KEEPS_CACHE, "high"],
])("%j, on a model with %j, starts at %s", async ([prompt, model, level]) => {
	const pi = await start({ ...BUILT_IN, model });
	await pi.run(prompt, ["Done."]);
	expect(pi.levels).toEqual([level]);
	expect((await pi.status()).includes("looks large but ordinary")).toBe(level === "medium");
});

test.for([
	[KEEPS_CACHE, "medium: Ordinary building or changing, also across files"],
	[{}, "high: Real debugging, review, design, or work across files"],
])("on a model with %j, a model classifier is told %j", async ([model, meaning]) => {
	const pi = await start({ model });
	await pi.levelsFor("medium");
	expect(pi.server.requests[0].messages[0].content).toContain(meaning);
});

test("the status says in plain words that a prompt asked for nothing new", async () => {
	const pi = await start(BUILT_IN);
	await pi.run("fix the typo", ["Done."]);
	await pi.run("ok", ["Done."]);
	expect(await pi.status()).toContain('Last prompt: Rated "no new work" by builtin in');
});
