import { resolve, sep } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withSwitched } from "../src/switches/edit-settings.ts";
import { KIT, OWN, resource as posixResource } from "./plain-data.ts";

const ENTRY = "skills/x/SKILL.md";
/** Entries are resolved against these paths, so on Windows they need a drive and backslashes, as pi's have. */
function resource(...args) {
	const made = posixResource(...args);
	return made.path.startsWith("builtin:") ? made : { ...made, path: resolve(made.path) };
}
const [own, packaged] = [resource("skill", "x"), resource("skill", "x", { from: KIT })];
const off = (each) => ({ ...each, enabled: false });

/** `others` are the other skills that pi has found. */
function switched(settings, marks, others = []) {
	const skills = [...marks, ...others].map(({ path, enabled, from }) => ({ path, enabled, metadata: from }));
	const resolved = { extensions: [], skills, prompts: [], themes: [] };
	return marks.reduce((each, mark) => withSwitched(each, mark, new Set(marks), resolved, "/agent"), settings);
}

test.for([
	["off", own, undefined, [`-${ENTRY}`]],
	["on", off(own), [`-${ENTRY}`], [`+${ENTRY}`]],
	["on, when its folder was named", off(own), ["-skills/x"], [`+${ENTRY}`]],
	["on, when its full path was named", off(own), [`-/agent/${ENTRY}`], [`+${ENTRY}`]],
	["on, under a pattern that stays", off(own), ["!skills/**"], ["!skills/**", `+${ENTRY}`]],
	["off, beside other entries", own, ["more", `+${ENTRY}`, "-skills/xy"], ["more", "-skills/xy", `-${ENTRY}`]],
])("a skill is turned %s", ([, skill, before, after]) => {
	expect(switched({ theme: "dark", skills: before }, [skill])).toEqual({ theme: "dark", skills: after });
});

test("each kind has its own list, and a built-in extension goes by its name", () => {
	const marks = [resource("prompt", "fix"), resource("extension", "mcp", { path: "builtin:mcp" })];
	expect(switched({}, marks)).toEqual({ prompts: ["-prompts/fix.md"], extensions: ["-builtin:mcp"] });
});

test("when one entry would mean a skill in each of two folders, the other is kept on by its full path", () => {
	const twin = resource("skill", "x", { from: { ...OWN, baseDir: "/home/.agents" } });
	const one = switched({}, [own], [twin]);
	expect(one).toEqual({ skills: [`!${ENTRY}`, `+${twin.path.replaceAll(sep, "/")}`] });
	expect(switched(one, [twin], [off(own)])).toEqual({ skills: [`-${ENTRY}`] });
	expect(switched(one, [off(own)], [twin])).toEqual({ skills: [`+${ENTRY}`] });
	expect(switched({}, [own, twin])).toEqual({ skills: [`-${ENTRY}`] });
});

test.for([
	["a plain source becomes a filter", packaged, "npm:kit", { skills: [`-${ENTRY}`] }],
	["its other filters stay", packaged, { source: "npm:kit", prompts: [] }, { prompts: [], skills: [`-${ENTRY}`] }],
	["none becomes only this one", off(packaged), { source: "npm:kit", skills: [] }, { skills: ["!**", `+${ENTRY}`] }],
])("in a package, %s", ([, skill, before, filters]) => {
	expect(switched({ packages: ["npm:other", before] }, [skill])).toEqual({
		packages: ["npm:other", { source: "npm:kit", ...filters }],
	});
});

test("however often skills are switched, each has one entry with its last state, and no input is changed", async () => {
	const property = fc.property(fc.array(fc.constantFrom("a", "ab", "b"), { minLength: 1 }), (names) => {
		const isOn = new Map();
		let settings = { skills: ["more"] };
		for (const name of names) {
			const enabled = isOn.get(name) ?? true;
			Object.freeze(settings.skills);
			settings = switched(Object.freeze(settings), [resource("skill", name, { enabled })]);
			isOn.set(name, !enabled);
		}
		const entries = [...isOn].map(([name, on]) => `${on ? "+" : "-"}skills/${name}/SKILL.md`);
		expect(settings.skills.toSorted()).toEqual(["more", ...entries].sort());
	});
	await fc.assert(property, { seed: 20261226 });
});
