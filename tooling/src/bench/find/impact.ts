// pnpm bench:impact [--symbols N] FOLDER...: what impact mode shows of a sample of symbols, beside `rg -nw`.
// tree-sitter, by way of ast-grep, says which of ripgrep's lines have the name as code. Impact mode tells that
// without a parser, so the two are independent.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { allSymbols, languageOfFile, outlineSource, qualifiedName } from "@pi-lean/core/outline";
import { sum } from "@pi-lean/core/text";
import { REPO_ROOT } from "../../harness/index.ts";
import { median } from "../timing.ts";
import { isCodePath, isTestPath } from "./commits.ts";
import { impactOf, inFixedOrder, run } from "./read-impact.ts";
import { startIn } from "./start-in.ts";

const AST_GREP = join(REPO_ROOT, "node_modules/.bin/ast-grep");
/** A name on fewer lines has no use, and one on more is too common a word to rename from a list. */
const LINES = { least: 3, most: 500 };
const IN_JAVASCRIPT = ["property_identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern"];
const LIKE_C = ["type_identifier", "field_identifier"];
const OTHER_NAME_NODES: Record<string, string[]> = {
	javascript: IN_JAVASCRIPT,
	typescript: [...IN_JAVASCRIPT, "type_identifier"],
	tsx: [...IN_JAVASCRIPT, "type_identifier"],
	go: LIKE_C,
	rust: LIKE_C,
	c: LIKE_C,
	cpp: LIKE_C,
	java: ["type_identifier"],
	python: [],
};
/** By the heading that a use stands under. */
const OUTCOMES: Record<string, "with their line" | "as a namesake's" | "as text"> = {
	direct: "with their line",
	"same name only": "with their line",
	"another symbol of this name": "as a namesake's",
	"in comments and text": "as text",
};
const { values, positionals } = parseArgs({
	options: { symbols: { type: "string", default: "60" }, misses: { type: "boolean" } },
	allowPositionals: true,
});
if (positionals.length === 0) throw new Error("Name at least one folder.");

/** One function, method or type from each source file in turn. */
async function* symbolsOf(folder: string) {
	const files = execFileSync("rg", ["--files"], { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30 }).split("\n");
	const sources = files.filter((each) => isCodePath(each) && !isTestPath(each));
	for (const path of inFixedOrder(sources, String)) {
		const text = readFileSync(join(folder, path), "utf8");
		const language = languageOfFile(path, text);
		const outline = language && (await outlineSource(text, language).catch(() => undefined));
		const symbols = allSymbols(outline?.entries ?? []).filter(
			(each) => (each.kind === "function" || each.kind === "type") && /^[a-z]\w{3,}$/i.test(each.path.at(-1) ?? ""),
		);
		const [entry] = inFixedOrder(symbols, qualifiedName);
		if (language && entry && language.id in OTHER_NAME_NODES)
			yield { path, language: language.id, symbol: qualifiedName(entry), name: entry.path.at(-1) ?? "" };
	}
}

/** The places, as `path:line`, where the name is a token of the code, and not a word in a comment or a string. */
function usesAsCode(folder: string, language: string, name: string, files: string[]): Set<string> {
	const kinds = ["identifier", ...(OTHER_NAME_NODES[language] ?? [])].map((kind) => ({ kind }));
	const rules = JSON.stringify({ id: "use", language, rule: { regex: `^${name}$`, any: kinds } });
	const json = run(folder, AST_GREP, "scan", "--json", "--inline-rules", rules, ...files);
	const matches: { file: string; range: { start: { line: number } } }[] = JSON.parse(json);
	return new Set(matches.map(({ file, range }) => `${file}:${range.start.line + 1}`));
}

async function measure(folder: string) {
	using pi = await startIn(folder);
	const counts = { symbols: 0, "uses as code": 0, "with their line": 0, "as a namesake's": 0, "as text": 0, missed: 0 };
	const sizes: { grep: number; direct: number; all: number }[] = [];
	for await (const { path, language, symbol, name } of symbolsOf(folder)) {
		const grep = run(folder, "rg", "-nw", name);
		const lines = grep.trimEnd().split("\n");
		if (lines.length < LINES.least || lines.length > LINES.most) continue;
		const files = [...new Set(lines.map((line) => line.split(":", 1)[0] ?? ""))];
		const { headings, directChars, allChars } = await impactOf(pi, path, symbol);
		for (const place of usesAsCode(folder, language, name, files)) {
			const outcome = OUTCOMES[headings.get(place) ?? ""] ?? "missed";
			counts["uses as code"]++;
			counts[outcome]++;
			if (values.misses && outcome !== "with their line")
				console.log(`${outcome}: ${symbol} of ${path} at ${lines.find((line) => line.startsWith(`${place}:`))}`);
		}
		if (values.misses && directChars > 1.5 * grep.length)
			console.log(`${directChars} characters for ${grep.length}: ${symbol} of ${path}`);
		sizes.push({ grep: grep.length, direct: directChars, all: allChars });
		if (++counts.symbols >= Number(values.symbols)) break;
	}
	const ratios = sizes.map(({ grep, direct }) => direct / grep);
	const pooled = (part: "direct" | "all") =>
		(sum(sizes.map((each) => each[part])) / sum(sizes.map(({ grep }) => grep))).toFixed(2);
	return {
		...counts,
		size: pooled("direct"),
		median: median(ratios).toFixed(2),
		worst: Math.max(...ratios).toFixed(2),
		"over 1.5": ratios.filter((ratio) => ratio > 1.5).length,
		"whole answer": pooled("all"),
	};
}

const results = [];
for (const folder of positionals) results.push([basename(folder), await measure(folder)]);
console.table(Object.fromEntries(results));
