import { indentStart } from "../../text/index.ts";
import { firstLineOf } from "../entries/signature.ts";
import { createEntry, type Entry } from "../model/entry.ts";
import { lastLineOf, type StatementLines } from "./split-statements.ts";

/** One entry for statements that follow each other, labelled with their first line. */
export function entryOfStatements(
	text: string,
	[statement, ...more]: [StatementLines, ...StatementLines[]],
	maxChars?: number,
): Entry {
	const [first] = statement;
	const last = lastLineOf(more.at(-1) ?? statement);
	const label = firstLineOf(text, first.from, first.to, maxChars);
	const source = { from: indentStart(text, first.from) ?? first.from, to: last.to, startLine: first.number };
	const span = { startLine: first.number, endLine: last.number, source };
	return createEntry("code", span, more.length > 0 ? `${label} (+${more.length} more)` : label);
}
