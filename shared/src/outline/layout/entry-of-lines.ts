import { indentStart } from "../../text/index.ts";
import { firstLineOf } from "../entries/signature.ts";
import type { Entry } from "../model/entry.ts";
import { type LaidOutStatement, lastLineOf } from "./split-statements.ts";

/** One entry for statements that follow each other, labelled with their first line. */
export function entryOfStatements(
	text: string,
	[statement, ...more]: [LaidOutStatement, ...LaidOutStatement[]],
	kind: "code" | "unparsed" = "code",
	maxChars?: number,
): Entry {
	const [[first], last] = [statement, lastLineOf(more.at(-1) ?? statement)];
	const label = firstLineOf(text, first.from, first.to, maxChars);
	const signature =
		kind === "unparsed" ? `did not parse: ${label}` : more.length > 0 ? `${label} (+${more.length} more)` : label;
	return {
		kind,
		path: [],
		aliases: [],
		signature,
		brief: signature,
		startLine: first.number,
		endLine: last.number,
		source: { from: indentStart(text, first.from) ?? first.from, to: last.to, startLine: first.number },
		members: [],
		inline: false,
	};
}
