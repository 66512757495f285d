import { estimateTokens } from "@pi-lean/core/cost";
import { skillEntry } from "@pi-lean/core/inventory";
import { expect, test } from "vitest";
import { leaf, parent } from "../src/measure/row.ts";
import { describeEffect } from "../src/switches/describe-effect.ts";
import { KIT, piece, resource } from "./plain-data.ts";

const OFF = { enabled: false, loaded: false };
const [big, small, web, mcp] = [
	resource("skill", "big"),
	resource("skill", "small"),
	resource("extension", "web"),
	resource("extension", "mcp", { path: "builtin:mcp" }),
];
const sleeping = resource("extension", "sleeping", OFF);
const template = resource("prompt", "fix");
const skill = { name: "spare", description: "Does spare things.", filePath: "/agent/skills/spare/SKILL.md" };
const spare = resource("skill", "spare", { ...OFF, skill });
/** It is on, but `small` has its name. */
const hidden = resource("skill", "small", { from: KIT, loaded: false, skill });

const ROWS = [
	leaf({ resource: big }, [piece("skill", big.path, 1200, "skills")]),
	leaf({ resource: small }, [piece("skill", small.path, 30, "skills")]),
	leaf({ name: "how to use skills" }, [piece("section", "skills", 70, "skills")]),
	parent({ resource: web }, [
		leaf({ name: "fetch" }, [piece("tool", "fetch", 400), piece("tool", "fetch", 10, "tools")]),
		leaf({ name: "read" }, [piece("tool", "read", 90)]),
	]),
	leaf({ name: "base prompt" }, [piece("section", "tools", 25, "tools")]),
	leaf({ name: "docs", connectedBy: mcp.path }, [piece("tool", "ask", 500)]),
];

function effectOf(marks, { keeps = {}, more = [] } = {}) {
	const pieces = ROWS.flatMap((row) => row.children ?? row).flatMap((row) => row.pieces);
	const resources = [big, small, web, mcp, sleeping, template, spare, ...more];
	// At this scale, the entry of `skill` comes to 50 tokens.
	const scale = 50 / estimateTokens(skillEntry(skill));
	return describeEffect(new Set(marks), { rows: ROWS, pieces, resources, appendsChanges: keeps, scale });
}

test.for([
	["a skill", [big], "removes 1,200 tokens"],
	["the last skills, and so the words about skills", [big, small], "removes 1,300 tokens"],
	["an extension, but not its stand-in for one of pi's tools", [web], "removes 410 tokens"],
	["the extension that connects a server", [mcp], "removes 500 tokens"],
	["a template", [template], "removes 0 tokens"],
	["a skill that is off", [spare], "adds 50 tokens"],
	["every skill, so that one is left on", [big, small, spare], "removes 1,180 tokens"],
	["an extension that is off", [sleeping], "adds the tools of what is turned on"],
	["that and a skill", [sleeping, small], "removes 30 tokens and adds the tools of what is turned on"],
])("marking %s", ([, marks, effect]) => {
	expect(effectOf(marks)).toBe(effect);
});

test("turning a skill off lets in the namesake that it hid", () => {
	expect(effectOf([small], { more: [hidden] })).toBe("adds 20 tokens");
	expect(effectOf([big], { more: [hidden] })).toBe("removes 1,200 tokens");
});

const LATER = "after compaction or in a new session; until then";

test.for([
	["the rest of the skills are sent again", [big], { sections: true }, `removes 1,200 tokens ${LATER} +100`],
	["all skills are sent again with a new one", [spare], { sections: true }, `adds 50 tokens ${LATER} +1,350`],
	["a schema goes and its list is sent again", [web], { sections: true }, `removes 410 tokens ${LATER} −375`],
	["a schema stays too", [web], { sections: true, tools: true }, `removes 410 tokens ${LATER} +25`],
	["a skill goes at once if only tools are kept", [big], { tools: true }, "removes 1,200 tokens"],
])("for a model that keeps its old prompt, %s", ([, marks, keeps, effect]) => {
	expect(effectOf(marks, { keeps })).toBe(effect);
});
