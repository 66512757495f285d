// What programs can rely on may grow, and never shrinks. fixtures/surface.txt lists what has been released, a fact a line.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import {
	createScratch,
	MCP_SERVER,
	openRpc,
	PRICES,
	paidReply,
	priced,
	REPO_ROOT,
	skill,
	startPi,
	toolsFile,
	usageOf,
} from "../src/harness/vitest.ts";
import { FILES, PACKAGES } from "./packages.ts";

const RELEASED = readFileSync(join(import.meta.dirname, "fixtures/surface.txt"), "utf8")
	.trim()
	.split("\n");
const released = (kind) => RELEASED.filter((fact) => fact.startsWith(`${kind} `));
const releasedLines = (kind) => released(kind).map((fact) => fact.slice(kind.length + 1));
const folderOf = (name) => join(REPO_ROOT, "packages", name);
const jsonIn = (name, file) => JSON.parse(readFileSync(join(folderOf(name), file), "utf8"));
const start = (options) =>
	startPi({
		packages: PACKAGES.map(({ folder }) => folderOf(folder)),
		contextWindow: 200_000,
		model: { reasoning: true },
		files: { ...FILES, "user.py": "from long import step1\n\ndef use():\n    return step1(1)\n" },
		...options,
	});

function expectToKeep(kind, facts) {
	const present = new Set(facts.map((fact) => `${kind} ${fact}`));
	expect(released(kind)).not.toEqual([]);
	expect(released(kind).filter((fact) => !present.has(fact))).toEqual([]);
}

/** The path and type of each field in a value. */
function fieldsOf(value, path) {
	if (value === undefined) return [];
	if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
	if (typeof value !== "object" || value === null) return [`${path}: ${typeof value}`];
	return Object.entries(value).flatMap(([key, field]) => fieldsOf(field, `${path}.${key}`));
}

/** What a JSON Schema accepts: each field's types, its choices, and that it may be left out. */
function acceptedBy(schema, path) {
	const { type = [], enum: choices = [], anyOf = [], items, properties = {}, required = [] } = schema;
	return [
		...[type].flat().map((each) => `${path}: ${each}`),
		...choices.map((choice) => `${path} = ${choice}`),
		...anyOf.flatMap((each) => acceptedBy(each, path)),
		...(items ? acceptedBy(items, `${path}[]`) : []),
		...Object.entries(properties).flatMap(([key, field]) => acceptedBy(field, `${path}.${key}`)),
		// A field that is newly required changes this line.
		...(type === "object" ? [`${path} needs [${required}]`] : []),
	];
}

test("exports and programs", async () => {
	const facts = [];
	for (const { folder } of PACKAGES) {
		const { exports = {}, bin = {} } = jsonIn(folder, "package.json");
		facts.push(...Object.keys(exports).map((subpath) => `${folder} ${subpath}`));
		facts.push(...Object.keys(bin).map((program) => `${folder} bin ${program}`));
		const library = exports["."] ? await import(pathToFileURL(join(folderOf(folder), exports["."].default))) : {};
		for (const [name, { prototype = {} }] of Object.entries(library))
			for (const member of Object.getOwnPropertyNames(prototype))
				facts.push(member === "constructor" ? `${folder} ${name}` : `${folder} ${name}.${member}`);
	}
	expectToKeep("export", facts);
});

test("tool parameters", async () => {
	const tools = (await start()).session.getAllTools().filter(({ sourceInfo }) => sourceInfo.source !== "builtin");
	expectToKeep(
		"tool",
		tools.flatMap(({ name, parameters }) => acceptedBy(parameters, name)),
	);
});

test("forms of a call that the parameters do not show", async () => {
	const pi = await start();
	const lines = releasedLines("call");
	const answers = [];
	for (const line of lines) {
		const [, tool, args] = /^(\w+) (.*) gives /.exec(line);
		answers.push((await pi.call([tool, JSON.parse(args)])).text);
	}
	expect(answers).toEqual(lines.map((line) => expect.stringContaining(line.split(" gives ")[1])));
});

test("shell commands and their exit codes", async () => {
	const pi = await start({ extensions: [priced] });
	await pi.run("Hello.", ["Hello."]);
	const facts = releasedLines("shell").map((line) => {
		const [command] = line.split(" exits with ");
		const [program, ...args] = command.split(" ");
		const folder = program.replace("pi-", "");
		const script = join(folderOf(folder), jsonIn(folder, "package.json").bin[program]);
		const { status } = spawnSync(process.execPath, [script, ...args], { cwd: pi.cwd });
		return `${command} exits with ${status}`;
	});
	expectToKeep("shell", facts);
});

test("config keys and their defaults", () => {
	const facts = ["smart-reader", "auto-thinking"].flatMap((name) => {
		const schema = jsonIn(name, "config.schema.json");
		const defaults = Object.entries(schema.properties).map(
			([key, field]) => `${name}.${key} is ${JSON.stringify(field.default)} by default`,
		);
		return [...acceptedBy(schema, name), ...defaults];
	});
	expectToKeep("config", facts);
});

test("commands", async () => {
	const agentFiles = {
		"skills/one/SKILL.md": skill("one"),
		"prompts/two.md": "Two.",
		"extensions/three.ts": toolsFile(),
	};
	const pi = await start({
		agentFiles: {
			...agentFiles,
			"kit/skills/four/SKILL.md": skill("four"),
			"settings.json": '{"packages": ["./kit"]}',
		},
	});
	await pi.run("Read.", [[["bash", { command: "cat long.py" }]], ...Array(7).fill([["bash", { command: "true" }]])]);
	const lines = releasedLines("command");
	const levels = [];
	for (const line of lines) levels.push([line, [...new Set((await pi.command(line)).map(({ level }) => level))]]);
	expect(levels).toEqual(lines.map((line) => [line, ["info"]]));
});

test("switching an MCP server, which takes pi's own command", async () => {
	const scratch = createScratch();
	const file = join(scratch.agentDir, "mcp.json");
	const five = { command: process.execPath, args: [MCP_SERVER, "1"] };
	scratch.write({ [file]: JSON.stringify({ mcpServers: { five } }) });
	const rpc = await openRpc(scratch, ["-e", folderOf("xray")], []);
	const lines = releasedLines("mcp-command");
	const isEnabled = [];
	for (const line of lines) {
		await rpc.command(line);
		isEnabled.push(JSON.parse(scratch.read(file)).mcpServers.five.enabled !== false);
	}
	expect(isEnabled).toEqual([false, true]);
});

test("variables", async () => {
	async function resultWith(name, value) {
		vi.stubEnv(name, value);
		const pi = await start().finally(vi.unstubAllEnvs);
		return (await pi.call(["bulk_read", { paths: ["user.py"] }])).text;
	}
	expect(await resultWith("BULK_READ_MAX_CHARS", "777")).toContain("budget 777 chars");
	expect(await resultWith("BULK_READ_PER_FILE", "5")).toContain("[outline of user.py");
	expect(await resultWith("BULK_READ_OFF", "1")).toContain("bulk_read not found");
});

/** An extension that collects what the packages send, and whose commands put each question that they answer. */
const listeningFor = (events) => (api) => {
	for (const channel of ["pi-lean/savings/v1", "pi-lean/thinking/v1", "impact_detected"])
		api.events.on(channel, (payload) => events.push([channel, payload]));
	function addQuestions(command, names, more) {
		async function handler(_args, ctx) {
			const answers = [];
			for (const channel of names.map((name) => `pi-lean/${name}/v1`))
				api.events.emit(channel, { ctx, ...more, respond: (answer) => answers.push([channel, answer]) });
			for (const [channel, answer] of answers) events.push([channel, await answer]);
		}
		api.registerCommand(command, { handler });
	}
	const marks = [
		{ call: 1, mark: "pin" },
		{ call: 2, mark: "fold" },
	];
	addQuestions("ask", ["usage", "mark-calls"], { marks });
	addQuestions("ask-about-folds", ["coming-fold", "folded-request"]);
};

/** A past session and a usage log that bring out the optional fields of the reports. */
function pastUse() {
	const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toJSON();
	const usage = usageOf({ input: 1000, output: 90_000, reasoning: 80_000 });
	const message = paidReply(usage, { provider: "openai-codex", timestamp: Date.parse(daysAgo(2)) });
	const session = [
		{ type: "session", version: 3, id: "past", cwd: "/shop" },
		{ type: "thinking_level_change", id: "a", parentId: null, thinkingLevel: "high" },
		{ type: "message", id: "b", parentId: "a", message },
	].map((entry) => ({ ...entry, timestamp: daysAgo(2) }));
	const offers = Array.from({ length: 10 }, (_, n) => ({
		ts: daysAgo(20),
		kind: "offer",
		name: "conversation",
		session: `${n}`,
		offered: { skill: ["one"] },
	}));
	const asLines = (objects) => objects.map((each) => `${JSON.stringify(each)}\n`).join("");
	return {
		"sessions/past.jsonl": asLines(session),
		"sessions/foreign.jsonl": "{}\n",
		"tool-stats.jsonl": asLines(offers),
	};
}

test("event payloads, the details of results, JSON reports and the usage log", async () => {
	const events = [];
	const pi = await start({
		extensions: [listeningFor(events), priced],
		model: { reasoning: true, cost: PRICES },
		agentFiles: {
			"skills/one/SKILL.md": skill("one", 40),
			"skills/two/SKILL.md": skill("two", 2, "disable-model-invocation: true\n"),
			"pi-smart-reader/config.json": '{"foldEarly": false}',
			...pastUse(),
		},
	});
	const results = await pi.run("rename step1 to first", [
		[["read", { path: "long.py" }]],
		[["smart_read", { path: "long.py", symbol: "step2" }]],
		[["smart_read", { path: "long.py", mode: "skeleton" }]],
		[["smart_read", { path: "long.py", mode: "impact", symbol: "step1", wait: true }]],
		[["bulk_read", { paths: ["long.py", "gone.py"] }]],
		[["write", { path: "new.py", content: "pass\n" }]],
		...Array(6).fill([["bash", { command: "true" }]]),
	]);
	for (const line of ["/ask", "/xray json xray.json", "/smart-reader fold"]) await pi.command(line);
	await pi.call(["smart_recall", { id: "3" }]);
	for (const line of ["/tool-stats json tool-stats.json", "/ask-about-folds"]) await pi.command(line);
	const payloads = events.flatMap(([channel, payload]) => fieldsOf(payload, channel));
	const actions = events.flatMap(([channel, payload]) =>
		payload?.action ? `${channel}.action = ${payload.action}` : [],
	);
	expectToKeep("event", [...payloads, ...actions]);
	expectToKeep(
		"details",
		results.flatMap(({ tool, details }) => fieldsOf(details, tool)),
	);
	expectToKeep(
		"json",
		["xray", "tool-stats"].flatMap((name) => fieldsOf(JSON.parse(pi.read(`${name}.json`)), name)),
	);
	const log = pi.read(join(pi.agentDir, "tool-stats.jsonl")).trim().split("\n").map(JSON.parse);
	expectToKeep(
		"log",
		log.flatMap((line) => fieldsOf(line, line.kind)),
	);
});
