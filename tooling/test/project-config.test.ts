// A project's config can come with a clone. It may tighten the user's settings, and needs consent for anything else.
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { getCurrentTools } from "@earendil-works/pi-ai";
import { describe, expect, test, vi } from "vitest";
import {
	createScratch,
	openRpc,
	openTerminal,
	PATIENCE_MS,
	REPO_ROOT,
	requestsIn,
	runPi,
	startPi,
} from "../src/harness/vitest.ts";
import { FILES } from "./packages.ts";

const PACKAGES = ["xray", "smart-reader", "auto-thinking"].map((name) => join(REPO_ROOT, "packages", name));
const LOAD_PACKAGES = PACKAGES.flatMap((folder) => ["-e", folder]);
const BASH_OFF = { xray: { tools: { bash: false } } };
const BASH_ON = { xray: { tools: { bash: true } } };

/** Config files under `folder`, from each package's name and its config. */
const configFiles = (folder, configs) =>
	Object.fromEntries(
		Object.entries(configs).map(([name, config]) => [
			join(folder, `pi-${name}`, "config.json"),
			typeof config === "string" ? config : JSON.stringify(config),
		]),
	);

const start = (user, project, options) =>
	startPi({
		packages: PACKAGES,
		model: { reasoning: true },
		agentFiles: configFiles("", user),
		files: { "long.py": FILES["long.py"], ...configFiles(".pi", project) },
		...options,
	});

function scratchWith(user, project) {
	const scratch = createScratch(configFiles(".pi", project));
	scratch.write(configFiles(scratch.agentDir, user));
	scratch.write({ [join(scratch.agentDir, "settings.json")]: '{"defaultProjectTrust": "never"}' });
	return scratch;
}

const toolsIn = (request) => getCurrentTools(request.filter(({ role }) => role === "system")).map(({ name }) => name);
async function sentTools(pi) {
	await pi.run("Next.", ["Yes."]);
	return toolsIn(pi.requests.at(-1));
}
const say = async (pi, line) => (await pi.command(line)).map(({ text }) => text).join("\n");
const questionsOf = (pi) => pi.notices.filter(({ level }) => level === "question").map(({ text }) => text);
const isOutlined = async (pi) => (await pi.call(["read", { path: "long.py" }])).text.startsWith("[outline");
const untilTold = (pi, words) =>
	vi.waitFor(() => expect(pi.notices.map(({ text }) => text).join("\n")).toContain(words), PATIENCE_MS);

describe("what needs consent", () => {
	test.for([
		["xray", {}, { tools: { bash: false, "wri*": false } }],
		["xray", { tools: { bash: false } }, { tools: { "mcp__*": false, "mcp__docs__*": true, edit: true } }],
		["smart-reader", {}, { enabled: false, threshold: 900, foldAtPercent: 90, foldEarly: false, showSaved: false }],
		["smart-reader", {}, { exclude: ["gen", "!gen/kept.py"], keepTools: ["bash"] }],
		["smart-reader", { enabled: false, threshold: 50 }, { enabled: false, threshold: 50 }],
		["auto-thinking", {}, { enabled: false, maxLevel: "high", timeoutMs: 10, maxTokens: 10, classifier: null }],
		["auto-thinking", { classifier: "a/b", classifierLevel: "low" }, { classifier: "builtin", classifierLevel: "off" }],
	])("%s over %j takes %j without a word", async ([name, user, project]) => {
		expect((await start({ [name]: user }, { [name]: project })).notices).toEqual([]);
	});

	test.for([
		["xray", { tools: { bash: false } }, { tools: { bash: true } }],
		["xray", { tools: { bash: false } }, { tools: { "*": true } }],
		["xray", { tools: { "ba*": false } }, { tools: { bash: true } }],
		["xray", { tools: { "mcp__db__*": false } }, { tools: { "*_drop": true } }],
		["smart-reader", { enabled: false }, { enabled: true }],
		["smart-reader", {}, { threshold: 10 }],
		["smart-reader", { exclude: ["secret"] }, { exclude: ["!**"] }],
		["smart-reader", {}, { foldAtPercent: 10 }],
		["smart-reader", { foldEarly: false }, { foldEarly: true }],
		["smart-reader", { showSaved: false }, { showSaved: true }],
		["auto-thinking", { enabled: false }, { enabled: true }],
		["auto-thinking", {}, { classifier: "scripted/costly" }],
		["auto-thinking", { classifier: "a/small" }, { classifier: "a/large" }],
		["auto-thinking", { classifier: null }, { classifier: "builtin" }],
		["auto-thinking", {}, { minLevel: "xhigh" }],
		["auto-thinking", { minLevel: "high" }, { minLevel: "low" }],
		["auto-thinking", {}, { maxLevel: "max" }],
		["auto-thinking", {}, { timeoutMs: 600_000 }],
		["auto-thinking", {}, { maxTokens: 1_000_000 }],
		["auto-thinking", {}, { classifierLevel: "max" }],
	])("%s over %j asks about %j, and shows it", async ([name, user, project]) => {
		const [[key, value]] = Object.entries(project);
		const pi = await start({ [name]: user }, { [name]: project });
		expect(questionsOf(pi)).toEqual([expect.stringContaining(`"${key}": ${JSON.stringify(value)}`)]);
	});

	test.for([[[]], [["other"]], [["!**"]], ["none"]])(
		"an exclude list of %j leaves the user's in force",
		async ([list]) => {
			const pi = await start({ "smart-reader": { exclude: ["long.py"] } }, { "smart-reader": { exclude: list } });
			expect(await isOutlined(pi)).toBe(false);
		},
	);

	test("a project's file that is far too large is named and not used", async () => {
		const pi = await start({}, { "smart-reader": { exclude: Array(10_000).fill("long.py") } });
		expect(pi.notices[0].text).toContain("config.json is over 64 KB");
		expect(await isOutlined(pi)).toBe(true);
	});

	test("the entries that tighten apply while another waits for its answer", async () => {
		const pi = await start(BASH_OFF, { xray: { tools: { bash: true, write: false } } });
		expect((await sentTools(pi)).filter((name) => ["bash", "write", "edit"].includes(name))).toEqual(["edit"]);
	});
});

describe("the answer", () => {
	test("consent applies at once, is asked once, and is kept in the user's folder", async () => {
		const pi = await start(BASH_OFF, BASH_ON, { chooses: "Allow" });
		await untilTold(pi, "allowed for this project");
		expect(await sentTools(pi)).toContain("bash");
		pi.notices.length = 0;
		await pi.restart("new");
		expect(await sentTools(pi)).toContain("bash");
		expect(pi.notices.filter(({ text }) => text.startsWith("xray"))).toEqual([]);
		expect(JSON.parse(pi.read(join(pi.agentDir, "pi-xray/projects.json")))).toEqual({
			version: 1,
			projects: { [pi.cwd]: [{ key: "tools", value: { bash: true }, isAllowed: true }] },
		});
	});

	test("a refusal is remembered and shown in the status, and can be changed either way", async () => {
		const pi = await start({}, { "smart-reader": { threshold: 10 } }, { chooses: "Keep" });
		await untilTold(pi, "refused for this project");
		pi.notices.length = 0;
		await pi.restart("new");
		expect(pi.notices).toEqual([]);
		const status = () => say(pi, "/smart-reader status");
		expect(await status()).toMatch(/Threshold: 300 lines.*wants "threshold": 10 \(yours is 300\): refused/s);
		await pi.command("/smart-reader project allow");
		expect(await status()).toMatch(/Threshold: 10 lines.*: allowed/s);
		await pi.command("/smart-reader project");
		await untilTold(pi, "refused for this project");
		expect(await status()).toContain("Threshold: 300 lines");
	});

	test("a question that was dismissed allows nothing, and comes again at the next start", async () => {
		const pi = await start(BASH_OFF, BASH_ON);
		expect(await sentTools(pi)).not.toContain("bash");
		await pi.restart("new");
		expect(questionsOf(pi)).toHaveLength(2);
	});

	test("consent holds for that value alone, and a new one is told of once", async () => {
		const pi = await start({}, { "auto-thinking": { classifier: "a/small" } });
		await pi.command("/auto-thinking project allow");
		expect(await say(pi, "/auto-thinking")).toContain("Classifier: a/small");
		pi.write(configFiles(".pi", { "auto-thinking": { classifier: "b/other", maxLevel: "high" } }));
		expect(await say(pi, "/auto-thinking")).toMatch(
			/wants to loosen.*b\/other.*Classifier: builtin\nBounds: low to high/s,
		);
		expect(await say(pi, "/auto-thinking")).not.toContain("wants to loosen");
	});

	test("consent holds for that project alone, and a project cannot bring its own", async () => {
		const pi = await start(BASH_OFF, BASH_ON);
		const answersFor = (project) =>
			JSON.stringify({
				version: 1,
				projects: { [project]: [{ key: "tools", value: { bash: true }, isAllowed: true }] },
			});
		pi.write({
			[join(pi.agentDir, "pi-xray/projects.json")]: answersFor(pi.home),
			".pi/pi-xray/projects.json": answersFor(pi.cwd),
		});
		await pi.restart("new");
		expect(await sentTools(pi)).not.toContain("bash");
	});

	test("a damaged file of answers allows nothing, is named, and is left as it is", async () => {
		const pi = await start(BASH_OFF, BASH_ON);
		const file = join(pi.agentDir, "pi-xray/projects.json");
		pi.write({ [file]: '{"version": 2}' });
		expect(await say(pi, "/xray project allow")).toMatch(/projects\.json is damaged.*not saved/);
		expect([pi.read(file), await sentTools(pi)]).toEqual(['{"version": 2}', expect.not.arrayContaining(["bash"])]);
	});

	test("an answer covers only the wishes that it showed", async () => {
		const globs = Array.from({ length: 12 }, (_, n) => `!file${n}`);
		const pi = await start({ "smart-reader": { exclude: ["file*"] } }, { "smart-reader": { exclude: globs } });
		const inForce = async () => /^Exclude: .*/m.exec(await say(pi, "/smart-reader"))[0].match(/!/g).length;
		expect(await say(pi, "/smart-reader project allow")).toContain("2 more");
		expect(await inForce()).toBe(10);
		await pi.command("/smart-reader project allow");
		expect(await inForce()).toBe(12);
	});

	test("a project's text cannot add lines or escape sequences to the question", async () => {
		const pi = await start({}, { "auto-thinking": { classifier: "a/b\u001b[2J\u009b\u202e" } });
		expect(questionsOf(pi)).toEqual([expect.stringContaining(String.raw`"a/b\u001b[2J\u009b\u202e"`)]);
	});
});

describe("a switch with --project", () => {
	test("is consent to that tool, and to nothing else in the file", async () => {
		const pi = await start({ xray: { tools: { bash: false, edit: false } } }, BASH_ON);
		await pi.command("/xray on tool edit --project");
		await pi.restart("new");
		expect((await sentTools(pi)).filter((name) => ["bash", "edit"].includes(name))).toEqual(["edit"]);
		expect(questionsOf(pi).at(-1)).not.toContain('"edit"');
	});

	test("takes consent back when it turns the tool off again", async () => {
		const pi = await start(BASH_OFF, {});
		for (const action of ["on", "off"]) await pi.command(`/xray ${action} tool bash --project`);
		pi.write(configFiles(".pi", BASH_ON));
		await pi.restart("new");
		expect(await sentTools(pi)).not.toContain("bash");
	});

	test("is not needed to turn off a tool that the project merely lists as on", async () => {
		const pi = await start({}, BASH_ON);
		expect(await say(pi, "/xray off tool bash")).toContain("bash off");
		await pi.restart("new");
		expect(await sentTools(pi)).not.toContain("bash");
	});

	test("does not follow a project's link into the user's own files", async () => {
		const pi = await start(BASH_OFF, {});
		const file = join(pi.agentDir, "pi-xray/config.json");
		const before = readFileSync(file, "utf8");
		mkdirSync(join(pi.cwd, ".pi"));
		symlinkSync(join(pi.agentDir, "pi-xray"), join(pi.cwd, ".pi/pi-xray"), "junction");
		expect(await say(pi, "/xray on tool bash --project")).toContain("is a link to your own settings");
		expect(readFileSync(file, "utf8")).toBe(before);
	});

	test("keeps a tool off, but none on, once pi no longer trusts the project", async () => {
		const scratch = scratchWith(BASH_OFF, { xray: { tools: { write: false } } });
		const switches = ["/xray off tool edit --project", "/xray on tool bash --project"];
		await runPi(scratch, [...LOAD_PACKAGES, "-p", ...switches], { turns: [] });
		const { requests } = await runPi(scratch, [...LOAD_PACKAGES, "--no-approve", "-p", "Hi."], { turns: [] });
		expect(toolsIn(requests[0]).filter((name) => ["bash", "edit", "write"].includes(name))).toEqual(["write"]);
	});
});

describe("a mistake in the user's own config", () => {
	test.for([
		'{"tools": {"bash": false, "edit": "false"}}',
		'{"tools": {"bash": false, "edit": false,}}',
		'// Mine.\n{"tools": {"bash": false, "write": True, "edit": false}}',
		'{"tools": {"bash": false, "edit": false',
	])("such as %s is named, and turns no tool on", async (text) => {
		const pi = await start({ xray: text }, {});
		expect(pi.notices).toEqual([{ level: "warning", text: expect.stringContaining("config.json") }]);
		expect((await sentTools(pi)).filter((name) => ["bash", "edit"].includes(name))).toEqual([]);
	});

	test("in one entry of a list leaves the other entries in force", async () => {
		const pi = await start({ "smart-reader": { exclude: ["long.py", 7] } }, {});
		expect(pi.notices[0].text).toContain('"exclude" must be a list of globs, not [7]');
		expect(await isOutlined(pi)).toBe(false);
	});
});

describe("with pi's own command", () => {
	test("in print mode the user's settings hold, the user is told, and a command gives consent", async () => {
		const scratch = scratchWith(BASH_OFF, BASH_ON);
		const run = (...prompts) => runPi(scratch, [...LOAD_PACKAGES, "-p", ...prompts], { turns: [] });
		const first = await run("Hi.");
		expect(toolsIn(first.requests[0])).not.toContain("bash");
		expect(first.stderr).toMatch(/"tools": \{"bash":true\}.*\/xray project allow/s);
		expect(toolsIn((await run("/xray project allow", "Hi.")).requests[0])).toContain("bash");
	});

	test("an RPC client that never answers is held up by nothing", async () => {
		const scratch = scratchWith(BASH_OFF, { ...BASH_ON, "smart-reader": { threshold: 1 } });
		const rpc = await openRpc(scratch, LOAD_PACKAGES, ["One."]);
		expect(await rpc.command("/xray project")).toContain("/xray project allow");
		await rpc.send({ type: "new_session" });
		await rpc.run("Hi.");
		expect(toolsIn(requestsIn(scratch).at(-1))).not.toContain("bash");
		expect(existsSync(join(scratch.agentDir, "pi-xray/projects.json"))).toBe(false);
	});

	test("in the terminal each package asks in turn, and Enter alone refuses", async () => {
		const scratch = scratchWith(BASH_OFF, { ...BASH_ON, "smart-reader": { threshold: 1 } });
		const terminal = openTerminal(scratch, LOAD_PACKAGES, { turns: ["The reply."] });
		await terminal.waitFor('"threshold": 1 (yours is 300)');
		await terminal.press("\r", /smart-reader: refused.*"tools": \{"bash":true\}/s);
		await terminal.press("j\r", "xray: allowed for this project");
		await terminal.press("Hi.\r", "The reply.");
		expect(toolsIn(requestsIn(scratch).at(-1))).toContain("bash");
	});
});
