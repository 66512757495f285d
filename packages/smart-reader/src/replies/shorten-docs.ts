// Whoever asks for several symbols wants their code. A doc comment of many pages would bury it.
import { type Entry, formatSpan, type Outline, qualifiedName, sourceOf } from "@pi-lean/core/outline";
import { countLines } from "@pi-lean/core/text";
import type { Row } from "./paginate.ts";
import { smartReadCall, type Target } from "./printed-calls.ts";

const MAX_DOC_LINES = 30;
/** The opening lines say what the symbol is for. The last line stays too, since it closes the comment. */
const KEPT_LINES = 8;

/** Python's: a string that is the first statement after the colon of a `def` or a `class`. */
const DOCSTRING = /^([\s\S]{0,5000}?:[ \t]*(?:#.*)?\r?\n\s*)[rRuU]?("""|''')[\s\S]*?\2/;

/** The first and last lines of the comment above the entry, and of the docstring inside it. */
function docsOf(outline: Outline, entry: Entry): [first: number, last: number][] {
	const { startLine, source } = entry;
	const above: [number, number] = [source.startLine, startLine - 1];
	if (!/^(?:async def|def|class) /.test(entry.signature)) return [above];
	const [whole, before] = DOCSTRING.exec(sourceOf(outline, entry)) ?? [];
	if (!whole || !before) return [above];
	const first = source.startLine + countLines(`${before}"`) - 1;
	const isOwn = first < (entry.members[0]?.startLine ?? Number.POSITIVE_INFINITY);
	return isOwn ? [above, [first, source.startLine + countLines(whole) - 1]] : [above];
}

/** The rows of an entry's source, with a notice in the place of the middle of each very long doc comment. */
export function withShortDocs(rows: Row[], outline: Outline, entry: Entry, target: Target): Row[] {
	const gaps = docsOf(outline, entry)
		.filter(([first, last]) => last - first + 1 > MAX_DOC_LINES)
		.map(([first, last]) => ({ first: first + KEPT_LINES, last: last - 1 }));
	if (gaps.length === 0) return rows;
	const call = smartReadCall(target, { mode: "symbol", symbol: qualifiedName(entry) });
	return rows.flatMap((row) => {
		const { line = 0 } = row;
		const gap = gaps.find(({ first, last }) => first <= line && line <= last);
		if (!gap) return row;
		return line === gap.first
			? { text: `[lines ${formatSpan(gap.first, gap.last)} of its doc not shown · all of it: ${call}]` }
			: [];
	});
}
