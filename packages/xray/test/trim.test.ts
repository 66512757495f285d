// `/xray trim`, on conversations that the real pi recorded.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createScratch, priced, runPi } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { BUILT_XRAY, expectNear, reportOf, say, skill, start, toolsFile, toolsIn, words } from "./setup.ts";

const LIST = "pi-xray/config.json";
const large = (name) => ({ name, description: words(120) });
const FILES = {
	"extensions/kit.ts": toolsFile(large("idle"), large("busy"), large("smart_recall"), { name: "tiny" }),
	"skills/unread/SKILL.md": skill("unread", 12),
	"skills/daily/SKILL.md": skill("daily", 12),
};
const open = ({ agentFiles, ...options } = {}) =>
	start({ agentFiles: { ...FILES, ...agentFiles }, after: [priced], ...options });
const savedIn = (pi) => JSON.parse(pi.read(join(pi.agentDir, LIST)));

async function converse(pi) {
	const readSkill = ["read", { path: join(pi.agentDir, "skills/daily/SKILL.md") }];
	await pi.run("Work.", [[["busy", {}], readSkill], "Done."]);
	for (let count = 0; count < 3; count++) await pi.run("More.", ["Yes."]);
}

test("a trim defers what is not worth declaring, from the next conversation, and saves what it said", async () => {
	const pi = await open({ confirms: true });
	await converse(pi);
	expect(await say(pi, "")).toMatch(/\/xray trim would save [\d.]+k tokens a request, \$[\d.]+ a month/);
	const [question, outcome] = await pi.command("/xray trim");
	expect(question.text).toMatch(/kit, unused: idle.*\n.*unread\nGoing by 1 conversation .* 2 that you use often/);
	expect(question.text).toContain("The trim applies from the next conversation.");
	expect(outcome.text).toContain("from the next conversation");
	const { deferredTools, deferredSkills } = savedIn(pi);
	expect([deferredTools.idle, deferredTools.busy, deferredTools.smart_recall]).toEqual([true, undefined, undefined]);
	expect(deferredSkills).toEqual({ unread: true });
	await pi.run("More.", ["Yes."]);
	expect(toolsIn(pi.requests.at(-1))).toContain("idle");
	expect(await say(pi, "")).not.toContain("/xray trim");

	const costOfConversation = () => pi.session.getSessionStats().cost;
	await say(pi, "trim undo");
	await pi.restart("new");
	await converse(pi);
	const before = { cost: costOfConversation(), tokens: (await reportOf(pi)).total };
	await say(pi, "trim --yes");
	await pi.restart("new");
	await converse(pi);
	expect(toolsIn(pi.requests.at(-1))).not.toContain("idle");
	const [, tokens, dollars] = /saves ([\d,]+) tokens in each request, and about \$([\d.]+) a month/.exec(question.text);
	expectNear(before.tokens - (await reportOf(pi)).total, Number(tokens.replace(",", "")), 0.1);
	// The one conversation of one day stands for thirty.
	expect((30 * (before.cost - costOfConversation())) / Number(dollars)).toBeCloseTo(1, 0.7);
});

test("nothing is changed without a yes", async () => {
	const pi = await open();
	expect(await say(pi, "trim")).toMatch(/all counts as unused.*The trim applies from now on.*nothing was changed/s);
	expect(existsSync(join(pi.agentDir, "pi-xray"))).toBe(false);

	const scratch = createScratch();
	scratch.write({ [join(scratch.agentDir, "extensions/kit.ts")]: FILES["extensions/kit.ts"] });
	const { stderr } = await runPi(scratch, ["-e", BUILT_XRAY, "-p", "/xray trim"], { turns: [] });
	expect(stderr).toContain("To apply this, run /xray trim --yes");
	expect(existsSync(join(scratch.agentDir, "pi-xray"))).toBe(false);
});

test("undo restores the list as it was, and a choice of the user's is left alone", async () => {
	const own = { tools: { tiny: false }, deferredTools: { busy: false, other: true } };
	const pi = await open({ agentFiles: { [LIST]: JSON.stringify(own) } });
	expect(await say(pi, "trim undo")).toBe("xray: there is no trim to undo.");
	expect(await say(pi, "trim --yes")).toContain("deferred 1 tool and 2 skills, from now on");
	expect(savedIn(pi).deferredTools).toEqual({ ...own.deferredTools, idle: true });
	expect(await say(pi, "trim --yes")).toContain("nothing to trim");
	await say(pi, "trim undo");
	expect(savedIn(pi)).toEqual(own);
	await pi.run("Hello.", ["Hi."]);
	expect(toolsIn(pi.requests[0])).toEqual(["read", "bash", "edit", "write", "idle", "busy", "smart_recall"]);
});

test("conversations that are not offered a tool, such as a sub-agent's, add nothing to its saving", async () => {
	const pi = await open();
	const monthlySaving = async () => Number(/about \$([\d.]+) a month/.exec(await say(pi, "trim"))[1]);
	await converse(pi);
	await pi.restart("new");
	const before = await monthlySaving();
	pi.session.setActiveToolsByName(["edit"]);
	for (let count = 0; count < 9; count++) await pi.run("More.", ["Yes."]);
	await pi.restart("new");
	expect((await monthlySaving()) / before).toBeCloseTo(1, 1);
});

test("a config that cannot be read is named and left as it is", async () => {
	const pi = await open({ agentFiles: { [LIST]: '{"tools": {' } });
	expect(await say(pi, "trim --yes")).toMatch(/config\.json.*Nothing was changed/s);
	expect(pi.read(join(pi.agentDir, LIST))).toBe('{"tools": {');
	expect(await say(pi, "trim undo")).toBe("xray: there is no trim to undo.");
});
