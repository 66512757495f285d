import { readdirSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { createScratch } from "@pi-lean/tooling/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { chooseLevel, nearestAllowed } from "../src/deciding/choose-level.ts";
import { classifyPrompt } from "../src/index.ts";
import { LEVELS, RATINGS, rankOf } from "../src/levels.ts";
import kindWeights from "../src/rating/built-in/kind-weights.json" with { type: "json" };
import { FEATURE_SLOTS } from "../src/rating/built-in/linear-model.ts";
import { ratingByModel } from "../src/rating/built-in/rating-model.ts";
import ratingWeights from "../src/rating/built-in/rating-weights.json" with { type: "json" };
import { parseAnswer } from "../src/rating/model-classifier/parse-answer.ts";
import { removePromptText } from "../src/rating/model-classifier/remove-prompt-text.ts";
import { writeLog } from "../src/runtime/write-log.ts";
import { ConfigSchema } from "../src/settings/config.ts";
import { WORK_KINDS } from "../src/work-kinds.ts";
import { fingerprintOf, fit } from "../training/fit.ts";
import { HELD_OUT_SETS, readPromptFile, readWrittenPrompts } from "../training/prompts.ts";
import { kindTrainingSet, ratingTrainingSet } from "../training/training-sets.ts";

const SEED = { seed: 20261225 };

test.for([
	["XHIGH", "xhigh"],
	["`keep`", "keep"],
	["Keep.", "keep"],
	["<think>low or high? xhigh</think>medium", "medium"],
	["low, maybe</think>\nhigh", "high"],
	["<think>it is high", undefined],
	["Not high. low", "low"],
	["It isn't really high or xhigh, so medium", "medium"],
	["low rather than high", "low"],
	["Keep in mind that this spans files: high", "high"],
	["Keep in mind…", undefined],
	["medium\n\nA high rating would waste tokens.", "medium"],
	["A high-level change to low-level code. Rating: **medium**", "medium"],
	['{"rating": "extra high"}', "xhigh"],
	["I'd say it's medium difficulty", "medium"],
	["low, medium, high, xhigh", undefined],
	["not low", undefined],
	["Follow the highway below", undefined],
	["Rating: high\nConfidence level: low", "high"],
	["high\n\nThe risk level is low.", "high"],
	["high\nconfidence: low", "high"],
	['{"rating": "high", "confidence_level": "low"}', "high"],
	["<thought>low</thought> high", "high"],
	["I would rate this as high because it spans files", "high"],
	["Rate limit: your credit is low", undefined],
	["The server is under high load", undefined],
	["", undefined],
])("the answer %j is %s", ([answer, rating]) => {
	expect(parseAnswer(answer)).toBe(rating);
});

function replay(ratings, allowed, start) {
	const earlier = [];
	for (const rating of ratings) {
		const current = earlier.at(-1)?.level ?? start;
		earlier.push({
			current,
			...chooseLevel({ rating }, { current, allowed, isChangeCostly: true, sharesRequest: false, earlier }),
		});
	}
	return earlier;
}

const ratings = fc.array(fc.constantFrom(...RATINGS), { maxLength: 30 });
const allowedLevels = fc.subarray([...LEVELS], { minLength: 1 });

test("under a large cache, a change is to an allowed level and has strong evidence", async () => {
	const property = fc.property(ratings, allowedLevels, (all, allowed) => {
		const rated = replay(all, allowed, allowed[0]).filter(({ wanted }) => wanted);
		for (const [index, { current, level, wanted }] of rated.entries()) {
			const gapOf = (other = current) => rankOf(other) - rankOf(current);
			expect(allowed).toContain(level);
			if (level !== current)
				expect(Math.abs(gapOf(wanted)) >= 2 || gapOf(wanted) * gapOf(rated[index - 1]?.wanted) > 0).toBe(true);
		}
	});
	await fc.assert(property, SEED);
});

test("whatever came before, a run of one rating reaches its level, and two in turn settle", async () => {
	const rating = fc.constantFrom(...RATINGS.slice(1));
	const property = fc.property(ratings, allowedLevels, rating, rating, (past, allowed, a, b) => {
		expect(replay([...past, a, a, a], allowed, allowed[0]).at(-1).level).toBe(nearestAllowed(a, allowed));
		const last = replay([...past, ...Array(8).fill([a, b]).flat()], allowed, allowed[0]).slice(-8);
		expect(new Set(last.map(({ level }) => level)).size).toBe(1);
	});
	await fc.assert(property, SEED);
});

test("a floor is met as far as the bounds allow, and an approval never lowers the level", async () => {
	const [level, rating] = [fc.constantFrom(...LEVELS), fc.constantFrom(...RATINGS)];
	const floors = fc.record({ level, reason: fc.constantFrom("asked", "unsolved", "stakes") });
	const property = fc.property(
		ratings,
		allowedLevels,
		rating,
		floors,
		fc.boolean(),
		(past, allowed, next, floor, isChangeCostly) => {
			const earlier = replay(past, allowed, allowed[0]);
			const current = earlier.at(-1)?.level ?? allowed[0];
			const situation = { current, allowed, isChangeCostly, sharesRequest: false, earlier };
			const floored = chooseLevel({ rating: next, floor }, situation).level;
			expect(allowed).toContain(floored);
			expect(rankOf(floored)).toBeGreaterThanOrEqual(Math.min(rankOf(floor.level), rankOf(allowed.at(-1))));
			const approving = chooseLevel({ rating: "keep", approved: next }, situation).level;
			expect(rankOf(approving)).toBeGreaterThanOrEqual(rankOf(current));
		},
	);
	await fc.assert(property, SEED);
});

test("three ratings in turn settle too", () => {
	const [rated, allowed] = [RATINGS.slice(1), LEVELS.slice(2, 6)];
	for (const cycle of rated.flatMap((a) => rated.flatMap((b) => rated.map((c) => [a, b, c]))))
		for (const start of allowed) {
			const last = replay(Array(6).fill(cycle).flat(), allowed, start).slice(-9);
			expect(new Set(last.map(({ level }) => level)).size, `${cycle} from ${start}`).toBe(1);
		}
});

test.for([
	[
		"user: bob\npass: hunter2",
		String.raw`400 Invalid: \"user: bob\\npass: hunter2\"`,
		'400 Invalid: "[…] (Bad Request)',
	],
	["мой пароль", String.raw`400 bad: \u043c\u043e\u0439 \u043f`, "400 bad: […] (Bad Request)"],
	["log in with hunter2", "Unexpected token hunter2", "Unexpected token […]"],
	["log in with swordfish", "Unexpected token 'swordfish'", "Unexpected token '[…]"],
	["why this Connection error.", "Connection error.", "Connection error."],
	["handle 429 Too Many Requests", "429 Too Many Requests", "429 […] (Too Many Requests)"],
	["is the model right", "The model is still loading", "The model is still loading"],
])("for the prompt %j, the error %j is logged as %j", ([prompt, error, logged]) => {
	expect(removePromptText(error, { prompt, previousReply: "" })).toBe(logged);
});

test.for(["fix the deadlock", "debug this", "rewrite it in rust", "think harder", "ultrathink", "why is it flaky"])(
	"%j is short, but neither keep nor low",
	(prompt) => {
		expect(classifyPrompt(prompt)).toMatch(/medium|high/);
	},
);

test("logs are a file a day, rolled at 5 MB and kept 14 days", () => {
	const full = "x".repeat(5 * 1024 * 1024 - 10);
	const old = { "2026-03-05.log": "", "2026-03-05.1.log": "", "2026-03-06.log": "", "notes.txt": "" };
	const { cwd, read } = createScratch({ ...old, "2026-03-20.log": full, "2026-03-20.1.log": "" });
	writeLog(cwd, 14, { event: "decision" }, new Date(2026, 2, 20, 23, 30));
	expect(readdirSync(cwd).sort()).toEqual([
		"2026-03-06.log",
		"2026-03-20.1.log",
		"2026-03-20.2.log",
		"2026-03-20.log",
		"notes.txt",
	]);
	expect([read("2026-03-20.2.log").length, JSON.parse(read("2026-03-20.log")).event]).toEqual([
		full.length,
		"decision",
	]);
});

test.for(["yes", "Continue", "ok do it", "go ahead please!", "keep going", "继续", "👍", ""])(
	"%j is keep",
	(prompt) => {
		expect(classifyPrompt(prompt)).toBe("keep");
	},
);

test("a request after an approval is not keep, and any text gets a rating", async () => {
	expect(classifyPrompt("yes, and then find out why the scheduler deadlocks under load")).toMatch(/high$/);
	await fc.assert(
		fc.property(fc.string({ unit: "binary", maxLength: 3000, size: "max" }), (text) =>
			RATINGS.includes(classifyPrompt(text)),
		),
		SEED,
	);
	expect(() => classifyPrompt(undefined)).toThrow("classifyPrompt takes a string, not undefined");
});

test.for([
	["rating", ratingWeights, ratingTrainingSet, RATINGS],
	["kind", kindWeights, kindTrainingSet, WORK_KINDS],
])("the shipped %s weights were made from today's features and written prompts", ([, saved, trainingSetOf, labels]) => {
	const fingerprint = fingerprintOf(trainingSetOf([], readWrittenPrompts()));
	expect(saved.fingerprint, "run pnpm train: see training/README.md").toBe(fingerprint);
	expect(inflateSync(Buffer.from(saved.base64, "base64")).length).toBe(FEATURE_SLOTS * labels.length);
});

test("no prompt that is set aside for scoring is trained on", () => {
	const trainedOn = new Set(readWrittenPrompts().map(({ prompt }) => prompt.toLowerCase()));
	const heldOut = HELD_OUT_SETS.flatMap((name) => readPromptFile(`held-out/${name}.txt`));
	expect(heldOut.length).toBeGreaterThan(300);
	expect(heldOut.filter(({ prompt }) => trainedOn.has(prompt.toLowerCase()))).toHaveLength(0);
});

test("training learns from real prompts, also against the written ones", () => {
	const written = readWrittenPrompts().filter((_prompt, index) => index % 10 === 0);
	const prompt = "rename the frobnicator";
	const real = Array(20).fill({ prompt, label: "high" });
	const harmless = { kind: "ordinary", chanceOfRisk: 0, chanceOfFault: 0, riskWords: "none" };
	expect([[], real].map((each) => ratingByModel(fit(ratingTrainingSet(each, written)), prompt, harmless))).toEqual([
		"low",
		"high",
	]);
});

test("the shipped JSON Schema is the config's", async () => {
	const schema = z.toJSONSchema(ConfigSchema, { io: "input" });
	await expect(`${JSON.stringify(schema, null, "\t")}\n`).toMatchFileSnapshot("../config.schema.json");
});
