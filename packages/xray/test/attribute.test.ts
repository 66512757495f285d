import { LOOSE_TEXT } from "@pi-lean/core/inventory";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { attribute } from "../src/measure/attribute.ts";
import { flatten } from "../src/measure/row.ts";
import { KIT, piece, resource } from "./plain-data.ts";

const NOTHING = { pieces: [], tools: [], servers: [], resources: [], packages: [], hasCustomPrompt: false };
const PACKAGE = { name: "kit", source: "npm:kit", scope: "user", installedPath: "/kit" };
const SERVER = {
	name: "docs",
	via: "builtin:mcp",
	namespace: "mcp__docs",
	tools: ["ask"],
	toolCount: 1,
	directCount: 1,
};
const [web, deploy] = [resource("extension", "web", { from: KIT }), resource("skill", "deploy")];

const tool = (name, path) => ({ name, exposure: "direct", sourceInfo: { path } });
const rowsOf = (facts) => attribute({ ...NOTHING, shorten: (path) => path.replace("/agent", "~"), ...facts });
const drawn = (rows = [], indent = "") =>
	rows.flatMap(({ name, tokens, children }) => [`${indent}${name} ${tokens}`, ...drawn(children, `${indent}  `)]);

const FACTS = {
	packages: [PACKAGE],
	resources: [web, deploy],
	tools: [tool("fetch-page", web.path), tool("read", "builtin:read"), tool("ask", "builtin:mcp")],
	servers: [SERVER],
	pieces: [
		piece("tool", "fetch-page", 100),
		piece("tool", "fetch_page", 20, "codemode"),
		piece("tool", "read", 50),
		piece("tool", "ask", 60),
		piece("namespace", "mcp__docs", 5, "mcp_servers"),
		piece("skill", deploy.path, 30, "skills"),
		piece("section", "skills", 15, "skills"),
		piece("section", "preamble", 200, "preamble"),
		piece("section", "rules", 40, "rules"),
		piece("section", "addendum", 7, "addendum"),
		piece("context", "/agent/AGENTS.md", 80, "project_context"),
		piece("superseded", "", 9),
		piece("section", "theirs", 4, "theirs"),
		piece("section", LOOSE_TEXT, 2),
	],
};

test("each piece goes to its owner, and the biggest comes first at every level", () => {
	expect(drawn(rowsOf(FACTS))).toEqual([
		"built-in 305",
		"  base prompt 240",
		"  read 50",
		"  how to use skills 15",
		"kit 120",
		"  web 120",
		"    fetch-page 120",
		"context files 87",
		"  ~/AGENTS.md 80",
		"  appended system prompt 7",
		"MCP 65",
		"  docs 65",
		"    ask 60",
		"    mcp__docs in the prompt 5",
		"agent folder 30",
		"  deploy 30",
		"superseded 9",
		"not attributed 6",
		"  <theirs> section 4",
		"  text that an extension put in the prompt 2",
	]);
});

test("a custom prompt is the user's, and not pi's", () => {
	const rows = rowsOf({ hasCustomPrompt: true, pieces: [piece("section", "preamble", 200, "preamble")] });
	expect(drawn(rows)).toEqual(["context files 200", "  custom system prompt 200"]);
});

test("a skill that an extension supplies is under it, and a package without settings is known by what it loaded", () => {
	const supplied = { ...deploy, suppliedBy: web.path };
	const rows = rowsOf({ resources: [supplied, web], pieces: [piece("skill", deploy.path, 30, "skills")] });
	expect(drawn(rows)).toEqual(["kit 30", "  web 30", "    deploy 30"]);
});

test("a package that is not installed and a server that failed are warned of, and a disabled server is not", () => {
	const rows = rowsOf({
		packages: [{ ...PACKAGE, installedPath: undefined }],
		servers: ["failed", "disabled"].map((state) => ({ ...SERVER, name: state, state })),
	});
	expect(flatten(rows).map(({ name, warnings }) => [name, warnings])).toEqual([
		["kit", ["it is in the settings but not installed"]],
		["MCP", undefined],
		["failed", ["failed: /mcp has the details"]],
		["disabled", []],
	]);
});

test("whatever is known of the owners, every piece is in exactly one row and the rows add up", async () => {
	const some = Object.entries(FACTS).map(([key, all]) => [key, fc.shuffledSubarray(all)]);
	const property = fc.property(fc.record({ ...Object.fromEntries(some), hasCustomPrompt: fc.boolean() }), (facts) => {
		const rows = rowsOf(facts);
		const given = flatten(rows).flatMap(({ pieces = [] }) => pieces);
		const total = (all) => all.reduce((tokens, each) => tokens + each.tokens, 0);
		const bySize = (all) => all.toSorted((a, b) => a.tokens - b.tokens);
		expect(bySize(given)).toEqual(bySize(facts.pieces));
		expect(total(rows)).toBe(total(facts.pieces));
	});
	await fc.assert(property, { seed: 20261226, numRuns: 300 });
});
