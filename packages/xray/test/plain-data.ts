// What the planners take, written out by hand.

export const OWN = { source: "auto", scope: "user", origin: "top-level", baseDir: "/agent" };
export const KIT = { source: "npm:kit", scope: "user", origin: "package", packageRoot: "/kit", baseDir: "/kit" };

const FILES = { skill: "skills/NAME/SKILL.md", extension: "extensions/NAME.ts", prompt: "prompts/NAME.md" };

/** It is on and loaded, and in its usual place under the agent folder or the package. */
export function resource(kind, name, { from = OWN, ...more } = {}) {
	const path = `${from.baseDir}/${FILES[kind].replace("NAME", name)}`;
	const inPackage = from.origin === "package" && { package: from.source.replace("npm:", "") };
	return { kind, name, path, from, enabled: true, loaded: true, warnings: [], ...inPackage, ...more };
}

export const piece = (owner, key, tokens, section) => ({ owner, key, tokens, section, text: "" });
