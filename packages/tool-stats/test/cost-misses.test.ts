// What the bill makes of pi-xray's records of cache misses, and of tools that were declared and never called.
import { tagAsDeferred } from "@pi-lean/core/session";
import { createScratch } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { costIn, dollars, MINUTE, save, session, text } from "./cost-setup.ts";

function costOf(...sessions) {
	const scratch = createScratch();
	save(scratch, ...sessions);
	return costIn(scratch);
}

const reasonsIn = ({ causes }) => causes.flatMap(({ group, detail }) => (group === "cache miss" ? detail : []));
const record = (data) => ({ type: "custom", customType: "pi-xray/cache-miss", data: { version: 1, ...data } });
const started = () => session("a").say().call("read", 30_000).reply();
const missed = (made, data) => made.add(record(data)).reply({ isMiss: true });

test.for([
	[{ changed: "messages", owner: "pi-lens" }, "messages", /3 cache misses after pi-lens changed/],
	[{ changed: "prompt", name: "date", owner: "clock" }, "prompt", /3 cache misses after clock changed/],
	[{ changed: "messages" }, "messages", /3 cache misses after earlier messages were changed/],
	[{ changed: "tools", name: "browse" }, "tools", /after the tools or the system prompt changed/],
	[{ changed: "nothing" }, "provider", /3 cache misses that no change of the request explains/],
])("misses recorded as %j have the reason %s, and advice", async ([data, reason, advice]) => {
	const report = await costOf(started().times(3, (made) => missed(made, data)));
	expect(reasonsIn(report)).toEqual([reason]);
	expect(report.advice).toMatchObject([{ text: expect.stringMatching(advice) }]);
	expect(report.advice[0].cost).toBeCloseTo(3 * dollars(32_100, 5 - 0.4), 2);
});

test("a tool that was loaded on demand is a reason, but no advice", async () => {
	const report = await costOf(missed(started(), { changed: "load", name: "browse" }));
	expect([reasonsIn(report), report.advice]).toEqual([["load"], []]);
});

test("a fold and a pause come before a record, and a record explains one request only", async () => {
	const fold = { type: "custom", customType: "pi-smart-reader/fold", data: { version: 1, results: [], resent: 9 } };
	const byOthers = { changed: "messages", owner: "pi-lens" };
	expect(reasonsIn(await costOf(missed(started().add(fold), byOthers)))).toEqual(["fold"]);
	expect(reasonsIn(await costOf(missed(started().wait(20 * MINUTE), byOthers)))).toEqual(["pause"]);
	const twice = missed(started(), byOthers).reply({ isMiss: true });
	expect(reasonsIn(await costOf(twice)).sort()).toEqual(["messages", "unknown"]);
});

test("/xray trim is advised for the tools that were sent and never called", async () => {
	const tool = (name, description = text(4000)) => ({ name, description, parameters: {} });
	const declaring = (...toolsAdded) =>
		session("a", { standing: 5000 })
			.add({ type: "message", message: { role: "system", content: "", toolsAdded } })
			.times(40, (made) => made.say().reply());
	const trimAdvice = async (made) => (await costOf(made)).advice.find(({ action }) => action.endsWith("/xray trim"));

	expect((await trimAdvice(declaring(tool("browse")))).cost).toBeCloseTo(dollars(4000, 5 + 39 * 0.4), 2);
	expect(await trimAdvice(declaring(tool("browse")).call("browse", 10).reply())).toBeUndefined();
	expect(await trimAdvice(declaring(tool("bash")))).toBeUndefined();
	expect(await trimAdvice(declaring(tool("browse", tagAsDeferred(text(4000)))))).toBeUndefined();
});
