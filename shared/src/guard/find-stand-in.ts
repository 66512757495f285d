// A stand-in, or marker, is a line that we sent in place of a file's content, such as an outline's header or a fold's
// entry for a call. The model must not mistake one for content and write it to a file.

import { type FileHistory, identifyFile, type LocalFile } from "../files/index.ts";
import { outlinedNames } from "../outline/index.ts";
import { type Conversation, foldsIn, projectedResult, RECORD_OPENING } from "../session/index.ts";
import { textOf } from "../text/index.ts";

const PRINTED_CALL = /read \{"path":/;
/** The summary in a fold's entry for a read: `10-80`, `outline` or `120 lines`, and then the definitions. */
const SUMMARY = /\b(?:\d+-\d+|outline|\d+ lines):? .{20,}/;
/** The form of our headers and notices: `[outline of a.ts · 20 lines]`. */
const BRACKETED_LINE = /^\[.* · .*\]$/gm;

/** Only the first line of a fold's entry is ours. The later lines are the call's own output. */
function markersOfEntry(text: string): string[] {
	const [line = ""] = text.split("\n", 1);
	return [line, ...(SUMMARY.exec(line) ?? [])];
}

/** The lines that mark something as left out, exactly as this conversation was sent them. */
function markersSent(conversation: Conversation, { events }: FileHistory): string[] {
	const views = events.filter(({ type }) => type === "view" || type === "script's view");
	const inViews = [...new Set(views.map(({ call }) => call))].flatMap(({ tool, result }) => {
		const lines = textOf(result?.message.content ?? "").match(BRACKETED_LINE) ?? [];
		// bulk_read puts a number before a file's own line of this form, so such lines never match. Of the matches, the
		// first is the result's title, and the others are file headers or stand for a gap.
		return tool === "bulk_read"
			? lines.slice(1)
			: lines.filter((line) => outlinedNames(line).length > 0 || PRINTED_CALL.test(line));
	});
	const { all, version1ByResult, byCall } = foldsIn(conversation);
	const inRecord = all.flatMap(({ block }) => {
		if (!block) return [];
		const shortened = block.entries.filter(({ isWhole }) => !isWhole);
		return [RECORD_OPENING, block.closing, ...shortened.flatMap(({ text }) => markersOfEntry(text))];
	});
	const inVersion1Folds = conversation.answered
		.filter(({ result }) => result && version1ByResult.has(result.entryId))
		.flatMap((call) => textOf(projectedResult(conversation, call)).match(BRACKETED_LINE) ?? []);
	// A note is our own line, and then the call's entry.
	const inNotes = [...byCall.values()].flatMap(({ single }) => single.text.split("\n", 2));
	return [...inViews, ...inRecord, ...inVersion1Folds, ...inNotes].filter(Boolean);
}

/**
 * The first of our markers in `newText`. Only those of this conversation count, and none that the file holds already,
 * so a project that writes about such markers stays editable.
 */
export async function findStandIn(
	newText: string,
	conversation: Conversation,
	history: FileHistory,
	targets: readonly LocalFile[],
	cwd: string,
): Promise<string | undefined> {
	const isNew = (marker: string) =>
		newText.includes(marker) && !targets.some(({ content }) => content?.text.includes(marker));
	const sent = markersSent(conversation, history).find(isNew);
	if (sent) return sent;
	// An outline that a script was given is not in the session, but its header names the file.
	for (const line of newText.split("\n")) {
		const [name] = outlinedNames(line);
		const outlined = name && isNew(line) && (await identifyFile(name, cwd).catch(() => undefined));
		if (targets.some(({ file }) => file === outlined)) return line;
	}
	return undefined;
}
