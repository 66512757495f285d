// Why the money went, and the advice that follows from it.
import { createScratch, usageOf } from "@pi-lean/tooling/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { byName, costIn, dollars, MINUTE, save, session, text } from "./cost-setup.ts";

function costOf(...sessions) {
	const scratch = createScratch();
	save(scratch, ...sessions);
	return costIn(scratch);
}
const causesOf = async (made) => byName((await costOf(made)).causes);
const adviceOn = async (...made) => (await costOf(...made)).advice;
const started = (options) => session("a", options).say(text(50_000)).reply().say();
const level = (thinkingLevel) => ({ type: "thinking_level_change", thinkingLevel });
const system = (more) => ({ type: "message", message: { role: "system", content: "", ...more } });
const warming = (cacheRead) => ({
	type: "usage",
	kind: "cache_warm",
	provider: "acme",
	model: "large",
	usage: usageOf({ cacheRead }),
});
const FOLD = { type: "custom", customType: "pi-smart-reader/fold", data: { version: 1, results: [], resent: 9 } };

test("a tool's result is new input once, and then resent under the tool's name", async () => {
	const made = session("a").say(text(1000)).call("bash", 10_000).call("read", 30_000);
	const causes = await causesOf(made.reply({ output: 500, reasoning: 200 }).say().reply());
	expect(causes["new input"]).toBeCloseTo(dollars(43_504, 5), 6);
	expect(causes["resent history: bash"]).toBeCloseTo(dollars(2 * 10_000, 0.4), 4);
	expect(causes["resent history: read"]).toBeCloseTo(dollars(30_000, 0.4), 4);
	expect(causes["resent history: standing prompt"]).toBeCloseTo(dollars(3 * 2000, 0.4), 6);
	expect([causes.reasoning, causes.output]).toEqual([dollars(200, 20), dollars(402, 20)]);
	expect(Object.keys(causes).filter((name) => name.startsWith("cache miss"))).toEqual([]);
});

test.for([
	["pause", (made) => made.wait(6 * MINUTE)],
	["model", (made) => made, { model: "small" }],
	["level", (made) => made.add(level("high"))],
	["tools", (made) => made.add(system({ toolsAdded: [{ name: "new" }] }))],
	["prompt", (made) => made.add(system({ sections: { rules: "Be brief." } }))],
	["fold", (made) => made.add(FOLD)],
	["unknown", (made) => made.wait(4 * MINUTE)],
	["unknown", (made) => made.add(level("high")).add(level("off")).reply().add(level("low")).add(level("off"))],
	[
		"unknown",
		(made) =>
			made
				.wait(4 * MINUTE)
				.add(warming(52_000))
				.wait(4 * MINUTE),
	],
	["unknown", (made) => made.reply({ cacheWrite1h: 9 }).wait(30 * MINUTE)],
])("a miss for the reason %s costs what it did beyond a hit (%#)", async ([reason, change, more]) => {
	const misses = Object.entries(await causesOf(change(started()).reply({ isMiss: true, ...more }))).filter(([name]) =>
		name.startsWith("cache miss"),
	);
	expect(misses).toEqual([[`cache miss: ${reason}`, expect.closeTo(dollars(52_000, 5 - 0.4), 2)]]);
});

test("a change that leaves the cache whole is no miss, and nor is resending to a model without a cache", async () => {
	const hit = started()
		.add(level("high"))
		.wait(20 * MINUTE)
		.reply();
	const uncached = session("b").times(3, (made) => made.say().reply({ usage: usageOf({ input: 9000, output: 9 }) }));
	const { causes } = await costOf(hit, uncached);
	expect(causes.map(({ group }) => group)).not.toContain("cache miss");
});

test("whatever a session holds, the causes, days, projects, models and sessions each add up to what pi recorded", async () => {
	const tokens = fc.integer({ min: 0, max: 60_000 });
	const usage = fc
		.record({ input: tokens, output: tokens, cacheRead: tokens, cacheWrite: tokens, reasoning: tokens })
		.map((each) => usageOf(each));
	const step = fc.oneof(
		usage.map((each) => (made) => made.reply({ usage: each })),
		usage.map(
			(each) => (made) =>
				made.reply({ usage: { ...each, cost: { total: 0.5 } }, model: "gateway", stopReason: "error" }),
		),
		usage.map((each) => (made) => made.compact(each)),
		usage.map((each) => (made) => made.call("agent", 50, each)),
		fc.nat(3000).map((size) => (made) => made.call("read", size)),
		fc.nat(600).map((minutes) => (made) => made.wait(minutes * MINUTE).say()),
		fc.nat().map((at) => (made) => made.add({ type: "label", parentId: made.entries[at % made.entries.length].id })),
		fc
			.constantFrom(FOLD, level("high"), warming(900), system({ sections: { a: text(900) } }))
			.map((entry) => (made) => made.add(entry)),
	);
	const property = fc.property(fc.array(step, { maxLength: 40, size: "max" }), async (steps) => {
		const made = session("a", { daysAgo: 20 });
		for (const each of steps) each(made);
		const cost = await costOf(made);
		expect(cost.total).toBeCloseTo(made.total, 8);
		for (const rows of [cost.causes, cost.days, cost.projects, cost.models, cost.sessions]) {
			expect(rows.reduce((total, row) => total + row.cost, 0)).toBeCloseTo(made.total, 8);
			expect(rows.filter((row) => !(row.cost > -1e-9 && row.tokens >= 0))).toEqual([]);
		}
		if (!made.entries.some(({ type }) => type === "custom")) expect(cost.saved).toBe(0);
	});
	await fc.assert(property, { seed: 15, numRuns: 80 });
});

test("a short, well-cached conversation gets no advice", async () => {
	expect(await adviceOn(session("a").times(20, (made) => made.say().call("read", 500).reply()))).toEqual([]);
});

test("the one-hour cache is advised net of its price, and only where it would have paid", async () => {
	const pausing = (count) => started().times(count, (made) => made.wait(10 * MINUTE).reply({ isMiss: true }));
	const [advice] = await adviceOn(pausing(3));
	expect(advice.action).toContain("PI_CACHE_RETENTION=long");
	expect(advice.cost).toBeCloseTo(3 * dollars(52_100, 5 - 0.4) - dollars(52_300, 8 - 5), 2);
	const busy = session("b").times(3, (made) => made.say(text(50_000)).reply());
	expect(JSON.stringify(await adviceOn(pausing(1), busy))).not.toContain("PI_CACHE_RETENTION");
});

test.for([
	[
		": /new",
		() =>
			started()
				.wait(90 * MINUTE)
				.reply({ isMiss: true }),
	],
	[": /model", () => started().add({ type: "model_change" }).reply({ isMiss: true, model: "small" })],
	["first prompt: /thinking", () => started().add(level("low")).reply({ isMiss: true })],
	[
		"who owns each: /xray",
		() =>
			started()
				.add(system({ toolsAdded: [{ name: "new" }] }))
				.reply({ isMiss: true }),
	],
	["who adds what", () => session("a", { standing: 20_000 }).times(30, (made) => made.say().reply())],
	["/thinking medium", () => started().reply({ output: 9000, reasoning: 8000, thinkingLevel: "high" })],
	[
		"what-if",
		() =>
			session("a")
				.say()
				.call("bash", 50_000)
				.times(20, (made) => made.reply()),
	],
	['"cacheWarming"', () => started().times(6, (made) => made.wait(4 * MINUTE).add(warming(52_000)))],
	["turn them off", () => started().add(FOLD).reply({ isMiss: true })],
])("the one piece of advice is %s", async ([action, make]) => {
	expect((await adviceOn(make())).map((each) => each.action)).toEqual([expect.stringContaining(action)]);
});

test("a router's choice of model is no advice, and pi-auto-thinking's costs are not laid on the readers", async () => {
	expect(await adviceOn(started().reply({ isMiss: true, responseModel: "other" }))).toEqual([]);
	const rated = started().add(level("low")).add({ type: "custom", customType: "pi-auto-thinking/decision" });
	rated.add({ ...warming(500_000), kind: "auto-thinking" }).reply({ isMiss: true });
	const actions = (await adviceOn(rated)).map(({ action }) => action);
	expect(actions).toEqual([expect.stringContaining("/auto-thinking off"), expect.stringContaining('"classifier"')]);
});

test("warming that avoided a miss is not advised against", async () => {
	const kept = started().times(6, (made) => made.wait(4 * MINUTE).add(warming(52_000)));
	expect(await adviceOn(kept.reply())).toEqual([]);
});

test("there are at most five lines, costliest first", async () => {
	const made = session("a", { standing: 20_000 })
		.say()
		.call("bash", 50_000)
		.times(20, (each) => each.reply());
	made.wait(90 * MINUTE).reply({ isMiss: true });
	made.add(level("high")).reply({ isMiss: true, output: 30_000, reasoning: 29_000 });
	made
		.add(system({ sections: { a: "b" } }))
		.reply({ isMiss: true })
		.reply({ isMiss: true, model: "small" });
	const costs = (await adviceOn(made)).map(({ cost }) => cost);
	expect(costs).toEqual(costs.toSorted((a, b) => b - a).slice(0, 5));
	expect(costs).toHaveLength(5);
});
