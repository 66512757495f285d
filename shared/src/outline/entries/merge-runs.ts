// Merges each run (a sequence of adjacent entries) of imports, comments or plain statements into one entry.

import { cutText } from "../../text/index.ts";
import { createEntry, type Entry, lineCount } from "../model/entry.ts";
import { groupAdjacent, lastOf, type NonEmpty } from "../model/group-adjacent.ts";

/** A run of plain statements is split after this many lines, so that a reader can find their way in a long script. */
const MAX_CODE_RUN_LINES = 40;
/** A statement this long gets an entry of its own. */
export const MIN_LONE_STATEMENT_LINES = 8;
export const MIN_LISTED_COMMENT_LINES = 20;
const MAX_IMPORTS_CHARS = 300;

/** An entry for one statement. An import keeps its `modules` until its run is merged. */
export type UnmergedEntry = Entry & { modules?: string[] };
type EntryRun = NonEmpty<UnmergedEntry>;

const declaresName = ({ path }: Entry): boolean => path.length > 0;

function continuesRun(run: EntryRun, entry: UnmergedEntry): boolean {
	const [first] = run;
	if (first.kind !== entry.kind) return false;
	if (entry.kind !== "code") return ["imports", "comment", "unparsed"].includes(entry.kind);
	const areShort = Math.max(lineCount(first), lineCount(entry)) < MIN_LONE_STATEMENT_LINES;
	return areShort && entry.endLine - first.startLine < MAX_CODE_RUN_LINES;
}

function labelOf(run: EntryRun): string {
	const [{ kind, signature }] = run;
	if (kind === "imports") {
		const modules = new Set(run.flatMap((entry) => entry.modules ?? []));
		return cutText(`imports: ${[...modules].join(", ")}`, MAX_IMPORTS_CHARS);
	}
	if (kind === "unparsed") return `did not parse: ${signature}`;
	// The prescan may have cut the comment's text, so `build-outline.ts` adds this label from the source.
	if (kind === "comment") return "";
	return run.length > 1 ? `${signature} (+${run.length - 1} more)` : signature;
}

function merge(run: EntryRun): Entry {
	if (declaresName(run[0]) || run[0].kind === "block") return run[0];
	const [{ kind, startLine, source }] = run;
	const last = lastOf(run);
	const span = { startLine, endLine: last.endLine, source: { ...source, to: last.source.to } };
	const signature = labelOf(run);
	const members = run.flatMap((entry) => entry.members);
	return createEntry(kind, span, signature, { brief: kind === "imports" ? "imports" : signature, members });
}

function mergeWhere(found: UnmergedEntry[], shouldMerge: (entry: UnmergedEntry) => boolean): UnmergedEntry[] {
	const runs = groupAdjacent(found, (run, entry) => shouldMerge(entry) && continuesRun(run, entry));
	return runs.map((run) => (shouldMerge(run[0]) ? merge(run) : run[0]));
}

export function mergeRuns(found: UnmergedEntry[]): Entry[] {
	if (found.every(declaresName)) return found;
	const isComment = (entry: UnmergedEntry) => entry.kind === "comment";
	// Comments are merged and the short ones dropped first, so that a short comment does not split a run of imports.
	const rest = mergeWhere(found, isComment).filter(
		(entry) => !isComment(entry) || lineCount(entry) >= MIN_LISTED_COMMENT_LINES,
	);
	return mergeWhere(rest, (entry) => !isComment(entry));
}
