// SQL's outlines, from a scan. This runs in the worker.
import { countLines, cutText } from "../../text/index.ts";
import { createEntryMaker } from "../entries/entries-by-offset.ts";
import { mergeRuns } from "../entries/merge-runs.ts";
import { firstLineOf, oneLine } from "../entries/signature.ts";
import { allEntries, checkEntryCount, type OutlineWithoutText } from "../model/entry.ts";
import { definitionEntry } from "./definitions.ts";
import { jinjaBlocksIn } from "./jinja-blocks.ts";
import { maskSql } from "./mask.ts";
import { sqlStatementsIn } from "./statements.ts";

const MAX_DOC_CHARS = 4000;
const MAX_TAG_CHARS = 300;

/** Where the `--` lines that stand directly above an offset begin. */
function docStart(text: string, previousEnd: number, from: number): number {
	const lines = text.slice(Math.max(previousEnd, from - MAX_DOC_CHARS), from).split("\n");
	const first = lines.findLastIndex((line, at) => at < lines.length - 1 && !line.trimStart().startsWith("--")) + 1;
	// A comment on the last line of the previous statement is not this statement's doc comment.
	const doc = lines.slice(previousEnd > 0 ? Math.max(1, first) : first);
	return from - doc.join("\n").length;
}

export function outlineSql(text: string): OutlineWithoutText {
	const sql = maskSql(text.replace(/^\uFEFF/, " "));
	const makeEntry = createEntryMaker(text);
	const blocks = jinjaBlocksIn(sql.masked);
	// Statements stand before, between and after the Jinja blocks.
	const gaps = [{ to: 0 }, ...blocks].map(({ to }, index) => ({ from: to, to: blocks[index]?.from ?? text.length }));
	const statements = gaps.flatMap(({ from: start, to: end }) =>
		sqlStatementsIn(sql.masked.slice(start, end)).map(({ from, to }) => ({ from: start + from, to: start + to })),
	);
	const found = statements.map((statement, index) => {
		const docFrom = docStart(text, statements[index - 1]?.to ?? 0, statement.from);
		const label = () => firstLineOf(sql.uncommented, statement.from, statement.to);
		// A `CREATE` without a name, such as that of a cast, is a `block`, so that it still gets a line of its own.
		const kind = /^CREATE\b/i.test(sql.masked.slice(statement.from, statement.from + 7)) ? "block" : "code";
		return definitionEntry(sql, { ...statement, docFrom }, makeEntry) ?? makeEntry(kind, statement, label());
	});
	const macros = blocks.map(({ name, from, to }) => {
		const [tag = ""] = sql.uncommented.slice(from, Math.min(to, from + 4 * MAX_TAG_CHARS)).split(/(?<=%\})/, 1);
		return makeEntry("function", { from, to }, cutText(oneLine(tag), MAX_TAG_CHARS), { path: [name], brief: name });
	});
	const entries = mergeRuns([...found, ...macros].sort((a, b) => a.source.from - b.source.from));
	checkEntryCount(allEntries(entries).length);
	const doubt = sql.isUnclosed ? "a string or comment in it is never closed, read as SQL" : undefined;
	return { lines: countLines(text), entries, doubt };
}
