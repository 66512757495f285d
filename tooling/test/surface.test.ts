// What programs can rely on may grow, and never shrinks. fixtures/surface.txt lists what has been released, a fact a line.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { REPO_ROOT, skill, startPi, toolsFile } from "../src/harness/vitest.ts";
import { FILES, PACKAGES } from "./packages.ts";

const RELEASED = readFileSync(join(import.meta.dirname, "fixtures/surface.txt"), "utf8")
	.trim()
	.split("\n");
const released = (kind) => RELEASED.filter((fact) => fact.startsWith(`${kind} `));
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
	const lines = released("command").map((fact) => fact.slice("command ".length));
	const levels = [];
	for (const line of lines) levels.push([line, [...new Set((await pi.command(line)).map(({ level }) => level))]]);
	expect(levels).toEqual(lines.map((line) => [line, ["info"]]));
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

test("event payloads, the details of results, JSON reports and the usage log", async () => {
	const events = [];
	function listens(api) {
		for (const channel of ["pi-lean/savings/v1", "pi-lean/thinking/v1", "impact_detected"])
			api.events.on(channel, (payload) => events.push([channel, payload]));
		const respond = (answer) => events.push(["pi-lean/usage/v1", answer]);
		api.registerCommand("ask", { handler: async () => api.events.emit("pi-lean/usage/v1", { respond }) });
	}
	const pi = await start({ extensions: [listens], agentFiles: { "skills/one/SKILL.md": skill("one", 40) } });
	const results = await pi.run("rename step1 to first", [
		[["read", { path: "long.py" }]],
		[["smart_read", { path: "long.py", symbol: "step2" }]],
		[["smart_read", { path: "long.py", mode: "skeleton" }]],
		[["smart_read", { path: "long.py", mode: "impact", symbol: "step1" }]],
		[["bulk_read", { paths: ["long.py", "gone.py"] }]],
	]);
	for (const line of ["/ask", "/xray json xray.json", "/tool-stats json tool-stats.json"]) await pi.command(line);
	const payloads = await Promise.all(events.map(async ([channel, payload]) => fieldsOf(await payload, channel)));
	const actions = events.flatMap(([channel, { action }]) => (action ? `${channel}.action = ${action}` : []));
	expectToKeep("event", [...payloads.flat(), ...actions]);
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
