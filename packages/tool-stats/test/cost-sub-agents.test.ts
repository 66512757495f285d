// A sub-agent's payments are in its own session and on its parent's tool result, as pi-subagents writes them.
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createScratch, openTerminal, PROCESS_TEST_MS, usageOf } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { readPayments } from "../src/cost/scan/read-payments.ts";
import { byName, costIn, FREE, pathOf, reportIn, save, session } from "./cost-setup.ts";
import { BUILT, jsonLines } from "./setup.ts";

/** At the scripted price of output. */
const paying = (dollars) => usageOf({ output: dollars * 50_000 });
const totalIn = async (scratch) => Number((await costIn(scratch)).total.toFixed(8));

/** Its one request costs a dollar. The results come a minute later, so the children's replies fall between. */
const parentWith = (...results) =>
	results.reduce(
		(made, result) =>
			made.add({ type: "message", message: { role: "toolResult", toolName: "subagent", content: [], ...result } }),
		session("parent")
			.say("Delegate.")
			.reply({ usage: paying(1) })
			.wait(60_000),
	);

function addChild(scratch, place, ...usages) {
	const child = session(place).say(`Child ${place}.`).wait(5000);
	for (const usage of usages) child.reply({ usage: typeof usage === "number" ? paying(usage) : usage });
	const sessionFile = pathOf(scratch, `parent/${place}/session`);
	scratch.write({ [sessionFile]: jsonLines(child.entries) });
	return { sessionFile, usage: { ...paying(child.total), cost: child.total, turns: usages.length } };
}

test.for([
	["in its results", (results) => ({ results })],
	["after a wait for the background", (results) => ({ results: [], completions: [{ results }] })],
	["without their usage", (results) => ({ results: results.map(({ sessionFile }) => ({ sessionFile })) })],
	[
		"where they were before a move",
		(results) => ({ results: results.map((each) => ({ ...each, sessionFile: "/old" })) }),
	],
	["nowhere", () => undefined],
])("children that a result names %s count once, in their own sessions", async ([, detailsFor]) => {
	const scratch = createScratch();
	const children = [addChild(scratch, "a/run-0", 2, 4), addChild(scratch, "a/run-1", 8)];
	save(scratch, parentWith({ usage: paying(14), details: detailsFor(children) }));
	const { sessions, causes } = await costIn(scratch);
	expect(byName(sessions)).toEqual({ "Delegate.": 1, "Child a/run-0.": 6, "Child a/run-1.": 8 });
	expect(byName(causes)).toEqual({ output: 15 });
});

test("calls that run side by side each find their own children, and a tool's own payment still counts", async () => {
	const scratch = createScratch();
	addChild(scratch, "a/run-0", 2);
	addChild(scratch, "a/run-1", 4);
	addChild(scratch, "b/run-0", 8);
	save(scratch, parentWith({ usage: paying(6) }, { usage: paying(8) }, { usage: paying(1), toolName: "search" }));
	expect(byName((await costIn(scratch)).causes)).toEqual({ output: 15, "other model calls: search": 1 });
});

test("the total stays when a child's session is deleted, or comes back, after the sums were cached", async () => {
	const scratch = createScratch();
	const results = [addChild(scratch, "a/run-0", 2), addChild(scratch, "a/run-1", 4)];
	save(scratch, parentWith({ usage: paying(6), details: { results } }));
	expect(await totalIn(scratch)).toBe(7);
	const aside = join(scratch.home, "aside");
	renameSync(results[1].sessionFile, aside);
	expect(byName((await costIn(scratch)).causes)).toEqual({ output: 3, "other model calls: subagent": 4 });
	rmSync(results[0].sessionFile);
	expect(await totalIn(scratch)).toBe(7);
	renameSync(aside, results[1].sessionFile);
	expect(byName((await costIn(scratch)).causes)).toEqual({ output: 5, "other model calls: subagent": 2 });
});

test("a child whose session is outside the searched folders counts for the tool", async () => {
	const scratch = createScratch();
	const child = addChild(scratch, "a/run-0", 2);
	const sessionFile = join(scratch.home, "session.jsonl");
	renameSync(child.sessionFile, sessionFile);
	save(scratch, parentWith({ usage: paying(2), details: { results: [{ ...child, sessionFile }] } }));
	expect(await totalIn(scratch)).toBe(3);
});

test("a child that was forked from its parent, and one of its own, count once", async () => {
	const scratch = createScratch();
	const parent = parentWith({ usage: paying(2) });
	const [header, ...own] = session("fork")
		.wait(5000)
		.reply({ usage: paying(2) })
		.call("subagent", 1, paying(4)).entries;
	own[1].message.usage = usageOf({});
	const forkedAt = new Date(Date.parse(header.timestamp) + 3000).toISOString();
	const grandchild = session("grandchild")
		.wait(6500)
		.reply({ usage: paying(4) });
	scratch.write({
		[pathOf(scratch, "parent/forks/a/fork")]: jsonLines([
			{ ...header, timestamp: forkedAt },
			...parent.entries.slice(1, 3),
			...own,
		]),
		[pathOf(scratch, "parent/forks/a/fork/b/run-0/session")]: jsonLines(grandchild.entries),
	});
	save(scratch, parent);
	expect(byName((await costIn(scratch)).causes)).toEqual({ output: 7 });
});

test("the tokens of a child with no price count once", async () => {
	const scratch = createScratch();
	const usage = usageOf({ input: 700, output: 70 }, FREE);
	const { sessionFile } = addChild(scratch, "a/run-0", usage);
	save(scratch, parentWith({ usage, details: { results: [{ sessionFile, usage: { ...usage, cost: 0 } }] } }));
	expect((await costIn(scratch)).unpricedTokens).toBe(770);
});

test("the parent's page marks the tool's payment as counted elsewhere", async () => {
	const scratch = createScratch();
	addChild(scratch, "a/run-0", 2);
	save(scratch, parentWith({ usage: paying(2) }));
	const row = (await reportIn(scratch)).conversations[0].session;
	expect((await readPayments(row.path, row)).map(({ countsIn }) => countsIn)).toEqual([undefined, "sub-agent"]);
});

test("side files raise no warning, and a child's damaged session does", async () => {
	const scratch = createScratch();
	save(scratch, parentWith());
	const event = jsonLines([{ type: "message_end" }]);
	scratch.write({
		[pathOf(scratch, "subagent-artifacts/a_worker_0_transcript")]: event,
		[pathOf(scratch, "subagent-artifacts/permission-audit/a-0")]: "",
		[pathOf(scratch, "parent/a/events")]: event,
		[pathOf(scratch, "2026-01-02T03-04-05-678Z_deleted/a/events")]: event,
		[pathOf(scratch, "parent/a/run-0/session")]: event,
	});
	expect((await costIn(scratch)).skippedFiles).toEqual([
		`${pathOf(scratch, "parent/a/run-0/session")}: it is not a session file`,
	]);
});

test(
	"a session's detail has the figures of its row, and says what its sub-agent spent",
	async () => {
		const scratch = createScratch();
		save(scratch, parentWith({ usage: paying(6), details: { results: [addChild(scratch, "a/run-0", 2, 4)] } }));
		scratch.write({
			[join(scratch.agentDir, "extensions/stats.ts")]: `export { default } from ${JSON.stringify(BUILT)};`,
		});
		const { press, waitFor } = openTerminal(scratch, ["Hello."], { turns: ["Hi."] });
		await waitFor("Hi.");
		await press("/tool-stats\r", "c cost");
		await press("c", "Total: ");
		expect(await press("\r", /› .*Delegate/)).toMatch(/› .*\$7\.00/);
		const detail = await press("\r", "In this period");
		expect(detail).toMatch(
			/period: \$7\.00 .* 3 requests.*\n.*itself: \$1\.00 .* 1 request.*\n.*Its 1 sub-agent: \$6\.00 /,
		);
		expect(detail).toMatch(/\$6\.00 .* spent by a sub-agent/);
	},
	PROCESS_TEST_MS,
);
