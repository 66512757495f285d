// Turning things off and on in pi's settings, judged by what the model is then sent.
import { chmodSync, existsSync, lstatSync, mkdirSync, renameSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { getCurrentSystemMessage } from "@earendil-works/pi-ai";
import { listResources, resolveSettings } from "@pi-lean/core/inventory";
import { PATIENCE_MS, startPi } from "@pi-lean/tooling/testing";
import { afterEach, expect, test, vi } from "vitest";
import { changeSettings, checkOnlyMarkedChange } from "../src/switches/change-settings.ts";
import { BUILT_XRAY, skill, start, toolsFile } from "./setup.ts";

afterEach(() => vi.unstubAllEnvs());

const fileOf = (pi) => join(pi.agentDir, "settings.json");
const placeOf = ({ cwd }) => ({ cwd, isProjectTrusted: () => true });
const settingsOf = (pi) => JSON.parse(pi.read(fileOf(pi)));

/** The skills and added tools in the next request, and the prompt templates that pi has. */
async function loaded(pi) {
	await pi.run("Hello.", ["Hi."]);
	const { sections, toolsAdded } = getCurrentSystemMessage(pi.requests.at(-1));
	const tools = toolsAdded.map(({ name }) => name).filter((name) => name.endsWith("_tool"));
	const skills = sections.skills?.match(/(?<=<name>).*(?=<\/name>)/g) ?? [];
	return [...skills, ...tools, ...pi.session.promptTemplates.map(({ name }) => `/${name}`)].sort();
}

/** Turns it off and on twice. Returns the settings as they were when it was first off. */
async function offAndOn(pi, target, going) {
	const all = await loaded(pi);
	expect(all).toEqual(expect.arrayContaining(going));
	const written = [];
	for (const action of ["off", "on", "off", "on"]) {
		expect((await pi.command(`/xray ${action} ${target}`))[0].text).toContain("saved in");
		expect(await loaded(pi)).toEqual(all.filter((name) => action === "on" || !going.includes(name)));
		written.push(settingsOf(pi));
	}
	expect(written[2]).toEqual(written[0]);
	return written[0];
}

async function expectRefusal(pi, args, reason) {
	const before = pi.read(fileOf(pi));
	expect(await pi.command(`/xray ${args}`)).toEqual([{ level: "error", text: expect.stringMatching(reason) }]);
	expect(pi.read(fileOf(pi))).toBe(before);
}

const KIT = {
	"kit/skills/one/SKILL.md": skill("one"),
	"kit/skills/two/SKILL.md": skill("two"),
	"kit/extensions/kit.ts": toolsFile({ name: "kit_tool" }),
	"kit/prompts/fix.md": "Fix it.",
};
const OWN = { "skills/x/SKILL.md": skill("x"), "skills/y/SKILL.md": skill("y"), "prompts/p.md": "P." };

test("the entries are pi config's, and other keys stay", async () => {
	const pi = await start({ agentFiles: { ...KIT, ...OWN }, settings: { mine: { a: 1 }, packages: ["./kit"] } });
	expect((await offAndOn(pi, "skill x", ["x"])).skills).toEqual(["-skills/x/SKILL.md"]);
	await offAndOn(pi, "prompt p", ["/p"]);
	await offAndOn(pi, "skill one", ["one"]);
	await pi.command("/xray off extension mcp");
	expect(settingsOf(pi)).toEqual({
		mine: { a: 1 },
		packages: [{ source: "./kit", skills: ["+skills/one/SKILL.md"] }],
		skills: ["+skills/x/SKILL.md"],
		prompts: ["+prompts/p.md"],
		extensions: ["-builtin:mcp"],
	});
});

test("a whole package goes off, and stays installed", async () => {
	const pi = await start({ agentFiles: { ...KIT, ...OWN }, settings: { packages: ["./kit"] } });
	const { packages } = await offAndOn(pi, "package kit", ["one", "two", "kit_tool", "/fix"]);
	expect(packages).toMatchObject([{ source: "./kit", extensions: ["-extensions/kit.ts"] }]);
});

test("an extension listed by path keeps its entry", async () => {
	const agentFiles = { "../home/mine.ts": toolsFile({ name: "mine_tool" }) };
	const pi = await start({ agentFiles, settings: { extensions: ["../home/mine.ts"] } });
	const { extensions } = await offAndOn(pi, "extension mine", ["mine_tool"]);
	expect(extensions).toEqual(["../home/mine.ts", "-../home/mine.ts"]);
});

test.for([
	["./bare", "bare/index.ts", /bare folder.*pi remove .+agent.bare\b/],
	["./bare.ts", "bare.ts", /single file.*pi remove .+agent.bare.ts/],
])("the package %s, which pi cannot filter, is refused", async ([source, file, reason]) => {
	const pi = await start({
		agentFiles: { [file]: toolsFile({ name: "bare_tool" }) },
		settings: { packages: [source] },
	});
	await expectRefusal(pi, "off extension bare", reason);
	expect(await loaded(pi)).toEqual(["bare_tool"]);
});

test("turning one skill on where the list is empty leaves the others off", async () => {
	const pi = await start({ agentFiles: KIT, settings: { packages: [{ source: "./kit", skills: [] }] } });
	await pi.command("/xray on skill one");
	expect(await loaded(pi)).toEqual(["/fix", "kit_tool", "one"]);
	await offAndOn(pi, "skill one", ["one"]);
});

test("folders that a package's manifest leaves out stay out", async () => {
	const manifest = JSON.stringify({ name: "kit", pi: { skills: ["./skills"] } });
	const pi = await start({ agentFiles: { ...KIT, "kit/package.json": manifest }, settings: { packages: ["./kit"] } });
	await offAndOn(pi, "skill one", ["one"]);
	expect(await loaded(pi)).toEqual(["one", "two"]);
});

test("a skill at the same place under ~/.agents is not hit, nor freed", async () => {
	const agentFiles = { ...OWN, "../home/.agents/skills/x/SKILL.md": skill("twin") };
	await offAndOn(await start({ agentFiles }), "skill x", ["x"]);
	const both = await start({ agentFiles, settings: { skills: ["-skills/x/SKILL.md"] } });
	await both.command("/xray on skill twin");
	expect(await loaded(both)).toEqual(["/p", "twin", "y"]);
});

test.for(["-skills/x", "-./skills/x", "!x"])("a skill that %s turned off can be turned on", async (entry) => {
	const pi = await start({ agentFiles: OWN, settings: { skills: [entry] } });
	await pi.command("/xray on skill x");
	await offAndOn(pi, "skill x", ["x"]);
});

test("what the project controls is shown as such and refused, and the project's settings stay", async () => {
	const project = JSON.stringify({ packages: ["../../agent/kit"] });
	const files = { ".pi/settings.json": project, ".pi/skills/here/SKILL.md": skill("here") };
	const pi = await start({ agentFiles: KIT, files, settings: { packages: ["./kit"] } });
	expect((await pi.command("/xray"))[0].text).toContain("one (skill · set by the project)");
	for (const target of ["skill one", "package kit", "skill here"])
		await expectRefusal(pi, `off ${target}`, /the project controls it/);
	expect(pi.read(".pi/settings.json")).toBe(project);
});

test("a project's entry for one skill leaves the package's others to the user", async () => {
	const packages = [{ source: "../../agent/kit", autoload: false, skills: ["+skills/one/SKILL.md"] }];
	const files = { ".pi/settings.json": JSON.stringify({ packages }) };
	const pi = await start({ agentFiles: KIT, files, settings: { packages: ["./kit"] } });
	await expectRefusal(pi, "off skill one", /the project controls it/);
	await offAndOn(pi, "skill two", ["two"]);
});

test("a mark that pi's resolver would not honour is refused", async () => {
	const pi = await start({ agentFiles: KIT, settings: { packages: ["./kit"] } });
	const [resource] = (await listResources(placeOf(pi))).resources.filter(({ name }) => name === "one");
	pi.write({ [fileOf(pi)]: JSON.stringify({ packages: ["./kit/"] }) });
	await expect(changeSettings(new Set([resource]), "user", placeOf(pi))).rejects.toThrow(
		/pi would not turn .*one.SKILL.md off/,
	);
	expect(settingsOf(pi)).toEqual({ packages: ["./kit/"] });
});

test("so is one that would change something else", async () => {
	const manifest = JSON.stringify({ pi: { skills: ["./skills"] } });
	const pi = await start({ agentFiles: { ...KIT, "kit/package.json": manifest }, settings: { packages: ["./kit"] } });
	const marks = new Set((await listResources(placeOf(pi))).resources.filter(({ name }) => name === "one"));
	const resolve = (entry) => resolveSettings({ global: { packages: [entry] }, project: {} }, placeOf(pi));
	const [before, asPiConfigWrites] = [
		await resolve("./kit"),
		await resolve({ source: "./kit", skills: ["-skills/one"] }),
	];
	expect(() => checkOnlyMarkedChange(before, asPiConfigWrites, marks)).toThrow(/it would also turn .*kit.ts on/);
});

test.for([
	["malformed", '{"theme": ', /settings.json is not valid JSON/],
	["commented", '{\n// mine\n"theme": "dark"}', /settings.json is not valid JSON, in which pi allows no comments/],
	["a list", "[]", /must hold a JSON object/],
])("a settings file that is %s is named, and stays untouched", async ([, text, reason]) => {
	const pi = await start({ agentFiles: OWN });
	pi.write({ [fileOf(pi)]: text });
	await expectRefusal(pi, "off skill x", reason);
	expect((await pi.command("/xray"))[0].text).toMatch(new RegExp(`! .*${reason.source}.* x \\(skill\\)`, "s"));
});

test("so is one that is locked or read-only", async () => {
	const pi = await start({ agentFiles: OWN, settings: {} });
	chmodSync(fileOf(pi), 0o444);
	await expectRefusal(pi, "off skill x", /settings.json cannot be written: it is read-only/);
	chmodSync(fileOf(pi), 0o644);
	const lock = `${fileOf(pi)}.lock`;
	mkdirSync(lock);
	// A time in the future keeps it from lapsing, however slow the machine is.
	const inAnHour = new Date(Date.now() + 3_600_000);
	utimesSync(lock, inAnHour, inAnHour);
	await expectRefusal(pi, "off skill x", /settings.json is locked by another process/);
});

test.skipIf(process.platform === "win32")("a symlinked settings file stays a link", async () => {
	const pi = await start({ agentFiles: OWN, settings: {} });
	const real = join(pi.home, "dotfiles.json");
	renameSync(fileOf(pi), real);
	symlinkSync(real, fileOf(pi));
	await pi.command("/xray off skill x");
	expect(lstatSync(fileOf(pi)).isSymbolicLink()).toBe(true);
	expect(JSON.parse(pi.read(real))).toEqual({ skills: ["-skills/x/SKILL.md"] });
});

test("it never installs a missing package", async () => {
	const pi = await start({ agentFiles: OWN });
	const trace = join(pi.home, "installed");
	const npm = `if (process.argv.includes("install")) require("fs").writeFileSync(${JSON.stringify(trace)}, "")`;
	pi.write({
		[fileOf(pi)]: JSON.stringify({ packages: ["npm:absent"], npmCommand: [process.execPath, "-e", npm, "--"] }),
	});
	vi.stubEnv("PI_OFFLINE", "");
	await pi.command("/xray");
	expect(existsSync(trace)).toBe(false);
	// pi's own reload does install it, which shows that the trace works.
	await pi.session.reload();
	expect(existsSync(trace)).toBe(true);
});

test("during a reply it writes at once, and reloads when pi is idle", async () => {
	const events = [];
	let applying = Promise.resolve([]);
	const watcher = (api) => {
		api.on("tool_call", async () => {
			applying = pi.command("/xray off skill x");
			await vi.waitFor(() => expect(pi.notices).toHaveLength(1), PATIENCE_MS);
		});
		api.on("agent_end", () => void events.push("end"));
		api.on("session_start", ({ reason }) => void events.push(reason));
	};
	const pi = await start({ agentFiles: OWN, after: [watcher] });
	await pi.call(["bash", { command: "true" }]);
	expect((await applying)[0].text).toContain("pi reloads when the reply has ended");
	expect(events).toEqual(["startup", "end", "reload"]);
	expect(await loaded(pi)).toEqual(["/p", "y"]);
});

test.for([false, true])("turning xray itself off asks first (answer: %s)", async (confirms) => {
	const agentFiles = { "extensions/xray.ts": `export { default } from ${JSON.stringify(BUILT_XRAY)};` };
	const pi = await startPi({ agentFiles, confirms });
	const [question] = await pi.command("/xray off extension xray");
	expect(question).toMatchObject({ level: "question", text: expect.stringContaining("Turn xray itself off") });
	expect(existsSync(fileOf(pi))).toBe(confirms);
	expect(pi.session.extensionRunner.getCommand("xray") === undefined).toBe(confirms);
});

test("a name that means nothing or several things is an error, and names complete", async () => {
	const pi = await start({
		agentFiles: { ...OWN, ...KIT, "kit/skills/x/SKILL.md": skill("x") },
		settings: { packages: ["./kit"] },
	});
	await expectRefusal(pi, "off skill z", /there is no skill "z". The skills are x, y, one, two/);
	await expectRefusal(pi, "off skill x", /"x" means several. Name one in full: /);
	expect((await pi.command("/xray on skill y"))[0].text).toBe("xray: skill y is already on.");
	const [{ text }] = await pi.command(`/xray off skill ${join(pi.agentDir, "skills/x/SKILL.md")}`);
	// Its namesake takes its place in the prompt.
	expect(text).toMatch(/It (adds|removes) \d tokens/);
	const { getArgumentCompletions } = pi.session.extensionRunner.getCommand("xray");
	const values = async (prefix) => (await getArgumentCompletions(prefix)).map(({ value }) => value);
	// While a list is open, Enter picks from it and does not run the command.
	for (const whole of ["cache", "trim", "project", "trim undo"]) expect(await getArgumentCompletions(whole)).toBeNull();
	expect(await values("o")).toEqual(["off ", "on "]);
	expect(await values("off p")).toEqual(["off prompt ", "off package "]);
	expect(await values("off skill t")).toEqual(["off skill two"]);
});

test("a skill goes by the name in its file, not by its folder", async () => {
	const agentFiles = { "skills/review/SKILL.md": skill("old-review"), "skills/other/SKILL.md": skill("review") };
	await offAndOn(await start({ agentFiles }), "skill review", ["review"]);
});

test("a package comes back on without what the user's filters exclude", async () => {
	const packages = [{ source: "./kit", extensions: ["!extensions/kit.ts"], skills: ["skills/one"] }];
	await offAndOn(await start({ agentFiles: KIT, settings: { packages } }), "package kit", ["one", "/fix"]);
});

test("pi config can undo the entry for one of two skills at the same place", async () => {
	const pi = await start({ agentFiles: { ...OWN, "../home/.agents/skills/x/SKILL.md": skill("twin") } });
	await pi.command("/xray off skill x");
	const pattern = "skills/x/SKILL.md";
	const skills = [...settingsOf(pi).skills.filter((entry) => entry.slice(1) !== pattern), `+${pattern}`];
	pi.write({ [fileOf(pi)]: JSON.stringify({ skills }) });
	await pi.session.reload();
	expect(await loaded(pi)).toEqual(["/p", "twin", "x", "y"]);
});
