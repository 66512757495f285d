import { expect, test } from "vitest";
import { findTargets } from "../src/switches/find-targets.ts";
import { KIT, resource } from "./plain-data.ts";

const renamed = resource("skill", "deploy", { path: "/agent/skills/ship/SKILL.md" });
const [ownTwin, kitTwin] = [resource("skill", "twin"), resource("skill", "twin", { from: KIT })];
const web = resource("extension", "web", { from: KIT });
const fix = resource("prompt", "fix", { from: KIT, enabled: false });
const ALL = [renamed, ownTwin, kitTwin, web, fix];

const toTurnOff = (kind, name, resources = ALL) => findTargets(resources, kind, name, false);

test.for([
	["skill", "deploy", [renamed]],
	["skill", "ship", [renamed]],
	["skill", "/agent/skills/ship", [renamed]],
	["skill", "/kit/skills/twin/SKILL.md", [kitTwin]],
	["extension", "web.ts", [web]],
	["extension", "kit", [web]],
	["package", "kit", [kitTwin, web]],
	["package", "npm:kit", [kitTwin, web]],
	["package", "/kit", [kitTwin, web]],
])("the %s %s is found", ([kind, name, targets]) => {
	expect(toTurnOff(kind, name)).toEqual(targets);
});

test("what is already as wanted is left out", () => {
	expect(toTurnOff("prompt", "fix")).toEqual([]);
	expect(findTargets(ALL, "package", "kit", true)).toEqual([fix]);
});

test("a name wins over another skill's folder", () => {
	const ship = resource("skill", "ship", { from: KIT });
	expect(toTurnOff("skill", "ship", [renamed, ship])).toEqual([ship]);
});

test("namesakes must be told apart, unless only one of them would change", () => {
	expect(() => toTurnOff("skill", "twin")).toThrow(
		new Error('"twin" means several. Name one in full: /agent/skills/twin/SKILL.md, /kit/skills/twin/SKILL.md'),
	);
	expect(toTurnOff("skill", "twin", [{ ...ownTwin, enabled: false }, kitTwin])).toEqual([kitTwin]);
});

test.for([
	[ALL, "The skills are deploy, twin"],
	[[web], "There are no skills"],
	[
		[..."abcdefghijklmn"].map((name) => resource("skill", name)),
		"The skills are a, b, c, d, e, f, g, h, i, j, k, l, and 2 more",
	],
])("an unknown name is answered with the names of that kind (%#)", ([resources, advice]) => {
	expect(() => toTurnOff("skill", "web", resources)).toThrow(new Error(`there is no skill "web". ${advice}`));
});
