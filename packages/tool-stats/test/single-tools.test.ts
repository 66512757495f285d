// Advice on single tools, on the first day, and the uses of skills that must not be missed.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { skill, toolsFile, words } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { dollars, save, session } from "./cost-setup.ts";
import { age, logOf, reportOf, start, usesIn } from "./setup.ts";

const GUARD = `${toolsFile({ name: "wide", description: words(40) }, { name: "bash" }, { name: "smart_recall" }).slice(0, -2)}
	pi.on("tool_call", () => undefined);
};`;
const agentFiles = { "extensions/guard.ts": GUARD };
const xray = (api) => api.registerCommand("xray", { handler() {} });

test.for([
	[[xray], "/xray off tool wide", "/xray off tool edit"],
	[[], "start pi with --exclude-tools wide", 'add "-edit" to defaultTools in settings.json'],
])("an unused tool of an extension with hooks is a candidate by itself (%#)", async ([after, turnOff, turnOffEdit]) => {
	const pi = await start({ agentFiles, after });
	await age(pi, { days: 25, conversations: 12 });
	const { of } = await reportOf(pi);
	expect(of("tool", "wide")).toMatchObject({ verdict: "unused", turnOff });
	expect(of("tool", "edit").turnOff).toBe(turnOffEdit);
	const kept = [of("extension", "guard"), of("tool", "bash"), of("tool", "smart_recall")];
	expect(kept.map((each) => each.turnOff)).toEqual([undefined, undefined, undefined]);
});

test("on the first day, past sessions give the verdict and the dollars a month, and a deleted log stays empty", async () => {
	const pi = await start({ agentFiles, after: [xray] });
	const offer = { type: "message", message: { role: "system", content: "", toolsAdded: [{ name: "wide" }] } };
	const past = (daysAgo) =>
		session(`s${daysAgo}`, { daysAgo })
			.add(offer)
			.say()
			.times(100, (made) => made.reply());
	save(pi, ...[19, 17, 15, 13, 11, 9, 7, 5, 3, 1].map(past));
	const { tokensPerRequest, costPerMonth, verdict } = (await reportOf(pi)).of("tool", "wide");
	// In 20 days, ten first requests wrote it to the cache and 990 read it from there.
	const expected = (30 / 20) * dollars(tokensPerRequest, 10 * 5 + 990 * 0.4);
	expect([verdict, costPerMonth]).toEqual(["unused", expect.closeTo(expected, 8)]);
	const [{ text }] = await pi.command("/tool-stats");
	expect(text).toContain(
		`wide · tool of guard · never used · $${expected.toFixed(2)} a month\n               → /xray off tool wide`,
	);
	expect(text).toContain("A month is 1,500 requests");
	rmSync(logOf(pi));
	expect((await reportOf(pi)).of("tool", "wide").verdict).toBe("too new to tell");
});

test("a skill that a command prints is used once, however the path is spelt, and also by the import", async () => {
	const files = {
		".pi/skills/notes/SKILL.md": skill("notes"),
		".pi/skills/two words/SKILL.md": skill("other"),
		"a.md": "",
	};
	const pi = await start({ files, agentFiles: { "../home/.agents/skills/mine/SKILL.md": skill("mine") } });
	const NOTES = ".pi/skills/notes/SKILL.md";
	const commands = [
		[`cat ${NOTES}`, "notes"],
		[`sed -n '1,200p' '${join(pi.cwd, NOTES)}' && false`, "notes"],
		["cd .pi/skills/notes && head -50 ./SKILL.md | nl", "notes"],
		[`ls\ncat a.md ${NOTES} ${NOTES} ".pi/skills/two words/SKILL.md"`, "notes", "other"],
		['cat ~/.agents/skills/mine/SKILL.md; cat "$HOME/.agents/skills/mine/SKILL.md"', "mine"],
		[`if [ -f ${NOTES} ]; then LC_ALL=C sed -n 1,9p ${NOTES}; fi`, "notes"],
		[`bash -c '{ cat ${NOTES}; }'`, "notes"],
		[`tail -n +4 < ${NOTES}`, "notes"],
		["cat .pi/skills/n*/*", "notes"],
		['for folder in .pi/skills/t*; do cat "$folder"/S*; done', "other"],
		[`node -p 'fs.readFileSync(".pi/skills/notes/SKILL" + ".md", "utf8")'`, "notes"],
		["grep -h description .pi/skills/*/*"],
		[`ls -l ${NOTES}; echo cat ${NOTES}; grep -c x ${NOTES} # cat ${NOTES}`],
		[`sed -i s/zzz/y/ ${NOTES}; cat a.md >> ${NOTES}`],
		[`cat \${} ${NOTES}.absent`],
	];
	const skillsIn = () => usesIn(pi).flatMap((use) => /^skill (\w+)/.exec(use)?.[1] ?? []);
	await pi.run(
		"Look.",
		commands.map(([command]) => [["bash", { command }]]),
	);
	const expected = commands.flatMap(([, ...skills]) => skills);
	expect(skillsIn()).toEqual(expected);
	await pi.command("/tool-stats import");
	expect(skillsIn()).toEqual(expected);
	rmSync(logOf(pi));
	await pi.command("/tool-stats import");
	expect(skillsIn()).toEqual(expected);
});
