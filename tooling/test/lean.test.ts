// /lean, which the packages provide together.
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, openTerminal, priced, REPO_ROOT, runPi, startPi } from "../src/harness/vitest.ts";
import { PACKAGES } from "./packages.ts";

const folderOf = (name) => join(REPO_ROOT, "packages", name);
const say = async (pi, line) => (await pi.command(line)).map(({ text }) => text).join("\n");
const leanCommands = (pi) =>
	pi.session.extensionRunner
		.getRegisteredCommands()
		.flatMap(({ invocationName }) => invocationName.match(/.*lean.*/) ?? []);
const configOf = (pi, name) => JSON.parse(pi.read(join(pi.agentDir, `pi-${name}/config.json`)));

test.for(PACKAGES)("$folder alone provides /lean, and names what the others would add", async ({ folder }) => {
	const pi = await startPi({ packages: [folderOf(folder)] });
	const text = await say(pi, "/lean");
	expect(text.match(/: not installed\. It would \w+/g)).toHaveLength(4);
	expect(text).not.toContain(`${folder}: not installed`);
	expect(await say(pi, "/lean settings")).toMatch(new RegExp(`^${folder} \\w+: .*\\n  \\w.* Default: `));
	expect(pi.requests).toEqual([]);
});

test("five packages provide one /lean, also after a reload, and /pi-lean is no prompt", async () => {
	const pi = await startPi({ packages: [REPO_ROOT], contextWindow: 100_000 });
	await pi.session.reload();
	expect(leanCommands(pi)).toEqual(["lean", "pi-lean"]);
	await pi.run("Hello.", ["Hello."]);
	const text = await say(pi, "/pi-lean");
	expect(text).toMatch(/^Today: .*\nSaved: nothing yet.*\nContext: \d+% full, [\d,]+ of 100,000 tokens\nNext: /);
	expect(text).not.toMatch(/not installed|working it out|not known/);
	expect(pi.requests).toHaveLength(1);
});

test("it shows today's spending and what is left of a limit, and the footer is one item", async () => {
	const pi = await startPi({ packages: [REPO_ROOT], extensions: [priced], model: { reasoning: true } });
	await pi.command("/lean set tool-stats budget day=20");
	await pi.run("Hello.", ["Hello."]);
	expect(await say(pi, "/lean")).toMatch(/^Today: \$0\.0\d+ spent\. \$19\.9\d of \$20 left today\nSaved: nothing yet/);
	expect([...pi.footer.values()].filter(Boolean)).toEqual([
		expect.stringMatching(/^lean: \$0\.0\d+\/\$20 today · thinking \w+$/),
	]);
	await pi.command("/tool-stats budget 0.001");
	expect(await say(pi, "/lean")).toContain("Next: A spending limit holds back requests.");
});

test("another extension keeps its own /lean", async () => {
	const other = (api) => api.registerCommand("lean", { handler: async (_args, ctx) => ctx.ui.notify("A proof.") });
	const pi = await startPi({ packages: [REPO_ROOT], extensions: [other] });
	expect(await say(pi, "/lean")).toBe("A proof.");
	expect(await say(pi, "/pi-lean")).toContain("Today: ");
});

test("/lean is a use of no package, also in an old log, but another extension's /lean is a use of that", async () => {
	async function usesAfterBoth(agentFiles) {
		const pi = await startPi({ packages: [REPO_ROOT], agentFiles });
		for (const line of ["/lean", "/pi-lean", "/tool-stats json report.json"]) await pi.command(line);
		const { resources } = JSON.parse(pi.read("report.json"));
		return resources.filter(({ name, uses }) => uses > 0 || name === "pi-lean").map(({ name }) => name);
	}
	const old = { ts: new Date().toISOString(), kind: "ext-cmd", name: "lean", ext: "pi-auto-thinking" };
	expect(await usesAfterBoth({ "tool-stats.jsonl": `${JSON.stringify(old)}\n` })).toEqual([]);
	const prover = 'export default (pi) => pi.registerCommand("lean", { async handler() {} });';
	expect(await usesAfterBoth({ "extensions/prover.ts": prover })).toEqual(["prover", "lean"]);
});

test("the next step is the most urgent one", async () => {
	const pi = await startPi({ packages: [REPO_ROOT] });
	await pi.command("/smart-reader off");
	expect(await say(pi, "/lean")).toMatch(/Next: .* \/smart-reader on\n\nsmart-reader: off for this conversation/);
	pi.write({ [join(pi.agentDir, "pi-auto-thinking/config.json")]: '{"maxLevel": "loud"}' });
	expect(await say(pi, "/lean")).toMatch(/Next: Mend auto-thinking's config: .*"maxLevel" must be/);
});

test.for([
	["threshold 1,200", { threshold: 1200 }],
	["FOLDEARLY off", { foldEarly: false }],
	["exclude *.{js,ts}, my docs/**", { exclude: ["*.{js,ts}", "my docs/**"] }],
	["foldAtTokens none", { foldAtTokens: null }],
	["showSaved", { showSaved: undefined }],
	["foldAtPercent default", { foldAtPercent: undefined }],
])("/lean set smart-reader %s is saved, and keeps the other keys", async ([words, change]) => {
	const before = { showSaved: false, foldAtPercent: 80 };
	const agentFiles = { "pi-smart-reader/config.json": JSON.stringify(before) };
	const pi = await startPi({ packages: [folderOf("smart-reader")], agentFiles });
	expect(await say(pi, `/lean set smart-reader ${words}`)).toMatch(/^Saved: /);
	expect(configOf(pi, "smart-reader")).toEqual({ ...before, ...change });
});

test.for([
	["set smart-reader threshold many", 'threshold must be a whole number of lines, 1 or more, not "many"'],
	["set smart-reader treshold 5", "name a setting of smart-reader: enabled, threshold"],
	["set xray tools none", "name an installed package: smart-reader"],
	["stats", '"stats" is not a command'],
])("/lean %s is refused with the cause", async ([words, cause]) => {
	const pi = await startPi({
		packages: [folderOf("smart-reader")],
		agentFiles: { "pi-smart-reader/config.json": "{}" },
	});
	expect(await say(pi, `/lean ${words}`)).toContain(cause);
	expect(configOf(pi, "smart-reader")).toEqual({});
});

test("a saved setting applies at once and in later conversations, and a project that overrules it is named", async () => {
	const files = { "a.ts": "export const a = 1;\n", ".pi/pi-smart-reader/config.json": '{"threshold": 900}' };
	const pi = await startPi({ packages: [REPO_ROOT], files, model: { reasoning: true }, projectTrusted: true });
	expect(pi.footer.get("pi-lean")).toMatch(/^lean: thinking /);
	await pi.command("/lean set auto-thinking enabled off");
	expect(pi.footer.get("pi-lean")).toBeUndefined();
	await pi.restart("new");
	expect(await say(pi, "/lean")).toContain('auto-thinking: "enabled" is false');
	expect(await say(pi, "/lean set smart-reader threshold 500")).toMatch(/is 500\. In this project, .* makes it 900\./);
});

test("in print mode it prints text, and does not use up the welcome", async () => {
	const scratch = createScratch();
	const { stderr, requests } = await runPi(scratch, ["-e", REPO_ROOT, "-p", "/lean"], { turns: [] });
	expect([stderr, requests]).toEqual([expect.stringMatching(/^Today: /), []]);
	expect(() => scratch.read(join(scratch.agentDir, "pi-lean/introduced"))).toThrow();
});

test("in a terminal: a welcome once, one screen of 80 by 24, the settings, and keys for the packages", async () => {
	const scratch = createScratch();
	const terminal = openTerminal(scratch, ["-e", REPO_ROOT], { cols: 80, rows: 24 });
	await terminal.waitFor("type /lean to see");
	const screen = await terminal.press("/lean\r", /^(?!.*working it out).*Today.*Esc close/s);
	for (const { folder } of PACKAGES) expect(screen).toMatch(new RegExp(`\\n \\w  ${folder} `));
	expect(screen).not.toContain("…");

	await terminal.press("s", "smart-reader enabled");
	await terminal.press("\r", "Saved: enabled is off.");
	await terminal.press("\u001b[B\r", "threshold is now 300");
	await terminal.press("500x\r", 'not "500x"');
	await terminal.press("\u007f\r", /threshold +500 .*Saved: threshold is 500\./s);
	await terminal.press("\r", "threshold is now 500");
	await terminal.press("\t0\r", "Saved: threshold is 5000.");
	expect(configOf(scratch, "smart-reader")).toEqual({ enabled: false, threshold: 5000 });
	await terminal.press("\u001b", /smart-reader +off/);
	await terminal.press("r", "Threshold: 5000 lines");

	const later = openTerminal(scratch, ["-e", REPO_ROOT]);
	await later.waitFor("[Extensions]");
	expect(await later.press("/smart-reader\r", "Threshold")).not.toContain("type /lean");
});
