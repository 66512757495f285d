// `--project`, judged by what the model is sent here and in another project.
import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { getCurrentSystemMessage } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import { skill, start, toolsFile } from "./setup.ts";

const SETTINGS = { theme: "dark", packages: ["./kit"] };
const agentFiles = {
	"skills/loose/SKILL.md": skill("loose"),
	"extensions/own.ts": toolsFile({ name: "own_tool" }),
	"kit/skills/packed/SKILL.md": skill("packed"),
	"kit/skills/other/SKILL.md": skill("other"),
	"kit/extensions/extra.ts": toolsFile({ name: "extra_tool" }),
};
const ALL = ["loose", "own_tool", "packed", "other", "extra_tool", "local"];
const files = { ".pi/skills/local/SKILL.md": skill("local"), ".pi/settings.json": '{"quietStartup": true}' };
const say = async (pi, args) => (await pi.command(`/xray ${args}`)).map(({ text }) => text).join("\n");
const userSettingsOf = (pi) => JSON.parse(pi.read(join(pi.agentDir, "settings.json")));

async function missing(pi) {
	await pi.run("Next.", ["Yes."]);
	const sent = JSON.stringify(getCurrentSystemMessage(pi.requests.at(-1)));
	return ALL.filter((name) => !sent.includes(`<name>${name}</name>`) && !sent.includes(`"name":"${name}"`));
}

test.for([
	["skill loose", ["loose"]],
	["extension own", ["own_tool"]],
	["skill packed", ["packed"]],
	["package kit", ["packed", "other", "extra_tool"]],
	["skill local", ["local"]],
])("%s goes off and on again in the project alone", async ([target, gone]) => {
	const pi = await start({ settings: SETTINGS, agentFiles, files });
	expect(await say(pi, `off ${target} --project`)).toContain(`saved in ${join(pi.cwd, ".pi", "settings.json")}`);
	expect([await missing(pi), userSettingsOf(pi)]).toEqual([gone, SETTINGS]);
	expect(await say(pi, `on ${target}`)).toContain("the project controls it");
	await say(pi, `--project on ${target}`);
	expect(await missing(pi)).toEqual([]);
	const { quietStartup, ...left } = JSON.parse(pi.read(".pi/settings.json"));
	expect([quietStartup, left]).toEqual([true, target === "skill local" ? { skills: ["+skills/local/SKILL.md"] } : {}]);
});

test.for(["loose", "packed"])("the skill %s can be on in one project while it is off for the user", async (name) => {
	const pi = await start({ settings: SETTINGS, agentFiles, files });
	await say(pi, `off skill ${name}`);
	const user = userSettingsOf(pi);
	await say(pi, `on skill ${name} --project`);
	expect([await missing(pi), userSettingsOf(pi)]).toEqual([[], user]);
});

test("a project that had no settings gets them, and the user is told that pi will ask for trust", async () => {
	const pi = await start({ settings: SETTINGS, agentFiles });
	expect(await say(pi, "off skill loose --project")).toContain("only in a project that you trust");
	expect(await missing(pi)).toEqual(["loose", "local"]);
});

test.for([
	["malformed", (pi) => pi.write({ ".pi/settings.json": "{ // mine\n}" }), /settings\.json is not valid JSON/],
	["read-only", (pi) => chmodSync(join(pi.cwd, ".pi/settings.json"), 0o444), /it is read-only/],
	["locked", (pi) => mkdirSync(join(pi.cwd, ".pi/settings.json.lock")), /locked by another process/],
])("a %s file is named and left untouched", async ([, spoil, cause]) => {
	const pi = await start({ settings: SETTINGS, agentFiles, files });
	spoil(pi);
	const before = pi.read(".pi/settings.json");
	expect(await say(pi, "off skill loose --project")).toMatch(cause);
	expect(pi.read(".pi/settings.json")).toBe(before);
});

test("nothing is written to a project that is not trusted", async () => {
	const pi = await start({ settings: SETTINGS, agentFiles, projectTrusted: false });
	expect(await say(pi, "off skill loose --project")).toContain("not trusted");
	expect(existsSync(join(pi.cwd, ".pi"))).toBe(false);
});
