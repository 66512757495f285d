// What the bill says of avoidable turns, and of pi-bulk-read's part in the saving.
import { join } from "node:path";
import { savedIn } from "@pi-lean/core/cost/ledger";
import { sum } from "@pi-lean/core/text";
import { expect, test } from "vitest";
import { priced, REPO_ROOT, startPi } from "../src/harness/vitest.ts";
import { FILES } from "./packages.ts";

const start = (...names) =>
	startPi({
		packages: names.map((name) => join(REPO_ROOT, "packages", name)),
		extensions: [priced],
		files: { ...FILES, "a.txt": "one\n", "b.txt": "one\n" },
		contextWindow: 200_000,
	});
const say = async (pi, line) => (await pi.command(line)).map(({ text }) => text.replaceAll("\n", " ")).join(" ");
const bash = (command) => ["bash", { command }];
const edit = (path, oldText) => ["edit", { path, edits: [{ oldText, newText: "two" }] }];
const OUTLINE = ["bulk_read", { paths: ["long.py"] }];
const READ = ["read", { path: "long.py" }];
const WORK = Array.from({ length: 8 }, (_, n) => [bash(`echo ${n}`)]);
const savedBy = (pi) => savedIn(pi.session.sessionManager);

async function billOf(pi) {
	await pi.command("/tool-stats json bill.json");
	return JSON.parse(pi.read("bill.json")).cost;
}

test.for([
	["a retry", [[edit("a.txt", "on!")], [edit("a.txt", "one")]], "retried edits", [1]],
	[
		"a read and a retry",
		[[edit("a.txt", "on!")], [["read", { path: "a.txt" }]], [edit("a.txt", "one")]],
		"retried edits",
		[1, 2],
	],
	[
		"a repeated command",
		[[bash("cat a.txt")], [bash("sleep 0.01; cat a.txt")], [bash("cat a.txt")]],
		"polling",
		[1, 2],
	],
	["a retry beside new work", [[edit("a.txt", "on!")], [edit("a.txt", "one"), edit("b.txt", "one")]], "", []],
	["a check before and after an edit", [[bash("cat a.txt")], [edit("a.txt", "one")], [bash("cat a.txt")]], "", []],
])("the bill's avoidable turns, for %s", async ([, turns, detail, avoidable]) => {
	const pi = await start("tool-stats");
	await pi.run("Go.", turns);
	const { causes, total } = await billOf(pi);
	const usages = pi.session.messages.flatMap(({ role, usage }) => (role === "assistant" ? usage : []));
	const cost = sum(avoidable.map((index) => usages[index].cost.output + usages[index].cost.cacheRead));
	expect(causes.filter(({ group }) => group === "avoidable turns")).toMatchObject(
		detail ? [{ detail, cost: expect.closeTo(cost, 4) }] : [],
	);
	expect(sum(causes.map((cause) => cause.cost))).toBeCloseTo(total, 9);
	expect(await say(pi, "/tool-stats cost")).not.toContain("pi-bulk-read's");
});

test("a command that is run again after a prompt is not polling", async () => {
	const pi = await start("tool-stats");
	await pi.call(bash("cat a.txt"));
	await pi.call(bash("cat a.txt"));
	expect((await billOf(pi)).causes.map(({ group }) => group)).not.toContain("avoidable turns");
});

test("pi-bulk-read's part is the whole saving when it is alone, and is told as a saving or as a cost", async () => {
	const pi = await start("bulk-read", "tool-stats");
	await pi.run("Go.", WORK);
	expect(await say(pi, "/tool-stats")).toMatch(/pi-bulk-read's reads and declarations cost \S+\. (?!\d+ repl)/);
	await pi.run("Go.", [[OUTLINE], ...WORK]);
	const { cost, bulkRead } = savedBy(pi);
	expect(bulkRead.saved.cost).toBeCloseTo(cost, 9);
	expect((await billOf(pi)).bulkRead.saved).toBeCloseTo(cost, 9);
	for (const command of ["/tool-stats", "/tool-stats cost"])
		expect(await say(pi, command)).toContain("pi-bulk-read's reads and declarations saved $");
});

test("pi-bulk-read gets no credit for pi-smart-reader's outline", async () => {
	const pi = await start("smart-reader", "bulk-read");
	await pi.run("Go.", [[READ], ...WORK]);
	expect(savedBy(pi).cost).toBeGreaterThan(0);
	expect(savedBy(pi).bulkRead.saved.cost).toBeLessThan(0);
});

test("a reply that edits and then checks is counted apart, unless its edit failed", async () => {
	const pi = await start("bulk-read", "tool-stats");
	const check = bash("cat a.txt");
	await pi.run("Go.", [
		[edit("a.txt", "on!"), check],
		[edit("a.txt", "one"), check],
		[check, edit("b.txt", "one")],
	]);
	expect(await say(pi, "/tool-stats")).toContain("1 reply sent edits with their check, which saved up to");
	expect((await billOf(pi)).bulkRead).toMatchObject({ turns: 1, turnsCost: savedBy(pi).bulkRead.turnsCost.cost });
});
