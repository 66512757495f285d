// Shortens very long doc comments when several symbols are asked for, since the comments would bury the code.
import { type Entry, formatSpan, type Outline, qualifiedName, sourceOf } from "@pi-lean/core/outline";
import { countLines, type LineRange } from "@pi-lean/core/text";
import { smartReadCall } from "../replies/call.ts";
import type { Row } from "../replies/paginate.ts";

const MAX_DOC_LINES = 30;
/** The opening lines say what the symbol is for. The last line stays too, since it closes the comment. */
const KEPT_LINES = 8;

/** A Python `def` or `class` line, such as `def f(a):  # note`, and the white space before its first statement. */
const HEAD = /^[ \t]*(?:async def|def|class) [\s\S]{0,5000}?:[ \t]*(?:#.*)?\r?\n\s*/m;
const DOCSTRING = /^[rRuU]?("""|''')[\s\S]*?\1/;

/** The first and last lines of the comment above the entry, and of the docstring inside it. */
function docsOf(outline: Outline, entry: Entry): LineRange[] {
	const { startLine, source } = entry;
	const above: LineRange = [source.startLine, startLine - 1];
	if (!/^(?:async def|def|class) /.test(entry.signature)) return [above];
	const text = sourceOf(outline, entry);
	const head = HEAD.exec(text);
	const bodyStart = head ? head.index + head[0].length : text.length;
	const [docstring] = DOCSTRING.exec(text.slice(bodyStart)) ?? [];
	if (!docstring) return [above];
	const first = source.startLine + countLines(text.slice(0, bodyStart + 1)) - 1;
	return [above, [first, first + countLines(docstring) - 1]];
}

/** The rows of an entry's source, with a notice in the place of the middle of each very long doc comment. */
export function withShortDocs(rows: Row[], outline: Outline, entry: Entry, path: string): Row[] {
	const gaps = docsOf(outline, entry)
		.filter(([first, last]) => last - first + 1 > MAX_DOC_LINES)
		.map(([first, last]) => ({ first: first + KEPT_LINES, last: last - 1 }));
	if (gaps.length === 0) return rows;
	const call = smartReadCall(path, { mode: "symbol", symbol: qualifiedName(entry) });
	return rows.flatMap((row) => {
		const { line = 0 } = row;
		const gap = gaps.find(({ first, last }) => first <= line && line <= last);
		if (!gap) return row;
		return line === gap.first
			? { text: `[lines ${formatSpan(gap.first, gap.last)} of its doc not shown · all of it: ${call}]` }
			: [];
	});
}
