// File names that a model may type in another spelling than the disk has. The same checks run on each supported pi.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { createScratch, printedCalls, runPi } from "../src/harness/vitest.ts";

const COMPOSED = "caf\u00E9";
const DECOMPOSED = "cafe\u0301";
const WIDE_SPACE = "会議\u3000メモ.js";

const body = "  value = transform(value, 'BODY');\n".repeat(10);
const LONG = Array.from({ length: 40 }, (_, n) => `export function fn${n}(value) {\n${body}}\n`).join("");
const EXCLUDED = LONG.replaceAll("BODY", "OTHER");

/** `cli` is the path of pi's program, and `packages` the folder of the built packages. */
export async function expectSpellingsToWork(packages, cli) {
	const scratch = createScratch({
		[`${DECOMPOSED}/a.js`]: LONG,
		[`${DECOMPOSED}/b.js`]: 'import { fn1 } from "./a.js";\nfn1(2);\n',
		"it\u2019s.js": EXCLUDED,
		"don\u2019t.js": LONG,
		"@types/global.js": "export const scoped = 1;\n",
		"types/global.js": "export const unscoped = 1;\n",
		[WIDE_SPACE]: "export const wide = 1;\n",
	});
	const config = JSON.stringify({ exclude: ["it\u2019s.js"] });
	scratch.write({ [join(scratch.agentDir, "pi-smart-reader/config.json")]: config });
	const resultsOf = async (...calls) =>
		(await runPi(scratch, ["-e", packages, "-p", "Look."], { turns: calls.map((call) => [call]), cli })).results;

	const [impact, excluded, glob, atSign, plainAtSign, found, outline, refused, beside] = await resultsOf(
		["smart_read", { path: `${COMPOSED}/a.js`, options: { mode: "impact", symbol: "fn1", wait: true } }],
		["read", { path: "it's.js" }],
		["bulk_read", { paths: [`${COMPOSED}/b*.js`, "@types/*.js", "*/global.js", "会*.js"] }],
		["bulk_read", { paths: ["@types/global.js"] }],
		["read", { path: "@types/global.js" }],
		["smart_read", { path: ".", options: { symbol: "scoped, wide", wait: true } }],
		["read", { path: "don't.js" }],
		["write", { path: "don\u2019t.js", content: "lost" }],
		["write", { path: "don't.js", content: "new" }],
	);
	expect(impact.text).toContain("2: fn1(2);");
	expect(excluded.text).toBe(EXCLUDED);
	for (const line of ["fn1(2);", "const scoped", "const unscoped", "const wide"]) expect(glob.text).toContain(line);
	// pi 1.10 drops the `@` and pi 1.11 keeps it. Either way, both tools mean the same file.
	expect(atSign.text).toContain(`1|${plainAtSign.text.trim()}`);
	expect(found.text).toMatch(/const scoped.*const wide/s);

	// `read` found the file by another spelling, but `write` makes a new file under that spelling.
	expect(outline.text).toMatch(/^\[outline of /);
	expect(refused.text).toContain("you have seen only the outline");
	expect(beside.isError).toBe(false);
	expect(scratch.read("don\u2019t.js")).toBe(LONG);
	expect(readdirSync(scratch.cwd)).toContain("don't.js");
	expect((await resultsOf(...printedCalls(refused.text)))[0].text).toContain(LONG.slice(LONG.indexOf(body)));
	return { glob: glob.text };
}
