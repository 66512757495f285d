// Whether pi-lean has withheld part of a file's present text from the model.
import { existsSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import {
	displayPath,
	type FileEvent,
	type FileHistory,
	type LocalFile,
	showedFile,
	showsAll,
	showsAllTogether,
} from "../files/index.ts";
import { type Call, type Conversation, FOLDING, foldOf, type SavingSource, sightOf } from "../session/index.ts";
import { stringsIn, textOf } from "../text/index.ts";
import { excerptsInSight, excerptsOf } from "./excerpts.ts";
import { findUnseenLines } from "./find-unseen-lines.ts";

/** A path that is absolute, or starts above the working folder. */
const LEAVES_PROJECT = /^@?(?:[/\\~]|\.\.|file:|[a-z]:)/i;
/** `12-30 ` before a line of an outline, or `12|` before a line of numbered text. */
const LINE_NUMBERS = /^\s*\d+(?:-\d+)?[ |]/;
const SAMPLED_LINES = 30;
const DISTINCTIVE_LINE_CHARS = 16;
const MIN_DISTINCTIVE_LINES = 5;

export interface Withheld {
	how: "outline" | "part" | "folded";
	/** The first line that the model cannot see. */
	fromLine: number;
	/** The feature that withheld the text, if the session says so. */
	source?: SavingSource;
}

/** Whether most of the first lines of the call's result occur in `text`. This finds a moved and edited file. */
function looksLike({ result }: Call, text: string): boolean {
	const rows = textOf(result?.message.content ?? "")
		.split("\n", SAMPLED_LINES)
		.filter((row) => !row.startsWith("["));
	const lines = rows
		.map((row) => row.replace(LINE_NUMBERS, "").trim())
		.filter((line) => line.length >= DISTINCTIVE_LINE_CHARS);
	return lines.length >= MIN_DISTINCTIVE_LINES && lines.filter((line) => text.includes(line)).length > lines.length / 2;
}

/** Whether the event was about this file, under whichever name it had then. */
function isAbout(event: FileEvent, { file, content }: LocalFile, cwd: string): boolean {
	if (event.file === file) return true;
	if (!("view" in event) || !content) return false;
	const { hash, inode, path } = event.view;
	if (hash === content.hash || (inode !== undefined && inode === content.inode)) return true;
	if (!existsSync(path) && looksLike(event.call, content.text)) return true;
	// A conversation that was forked from another checkout saw this file as `/other/src/a.ts`, through a relative path.
	const viewed = displayPath(path, cwd);
	const wasElsewhere = isAbsolute(viewed) && viewed.endsWith(`/${displayPath(file, cwd)}`);
	return wasElsewhere && !stringsIn(event.call.args).some((each) => LEAVES_PROJECT.test(each));
}

function howWithheld(conversation: Conversation, event: FileEvent): Withheld["how"] | undefined {
	if (event.type === "outline of an earlier release") return "outline";
	if ((showedFile(event) || event.type === "written") && foldOf(conversation, event.call)) return "folded";
	if (!("view" in event) || showsAll({ ...event, type: "view" })) return undefined;
	return event.view.shown === "outline" ? "outline" : "part";
}

/**
 * The folded calls of any tool that showed some of the file's text, such as a `cat`. A call that does not name the
 * file must have shown most of the text, since unrelated files share a line here and there.
 */
function foldedCallsShowing(conversation: Conversation, file: string, text: string): Call[] {
	const lines = text.split("\n").map((line) => line.trim());
	const longest = lines.reduce((a, b) => (b.length > a.length ? b : a));
	const nonBlankLines = lines.filter(Boolean).length;
	const folded = conversation.answered.filter((call) => foldOf(conversation, call));
	const excerptsIn = (call: Call) => excerptsOf(call, textOf(call.result?.message.content ?? ""));
	const namesFile = (call: Call) => stringsIn(call.args).some((each) => each.includes(basename(file)));
	const unseenLineCount = (calls: Call[]) => findUnseenLines(text, calls.flatMap(excerptsIn)).length;
	const callsNamingFile = folded.filter(namesFile);
	if (callsNamingFile.length > 0 && unseenLineCount(callsNamingFile) < nonBlankLines) return callsNamingFile;
	const candidates = folded.filter((call) => excerptsIn(call).some((excerpt) => excerpt.text.includes(longest)));
	return candidates.length > 0 && unseenLineCount(candidates) < nonBlankLines / 2 ? candidates : [];
}

export function findWithheld(
	conversation: Conversation,
	history: FileHistory,
	target: LocalFile,
	cwd: string,
): Withheld | undefined {
	// The model wrote its latest reply before it saw the results of that reply's calls, so those do not count.
	const events = history.events.filter(
		(event) => event.call.reply !== conversation.replies.at(-1) && isAbout(event, target, cwd),
	);
	const text = target.content?.text;
	const lastWithheldIndex = events.findLastIndex((event) => howWithheld(conversation, event));
	const lastWithheld = events[lastWithheldIndex];
	const isInFoldedCall = () => text !== undefined && foldedCallsShowing(conversation, target.file, text).length > 0;
	const how = lastWithheld ? howWithheld(conversation, lastWithheld) : isInFoldedCall() ? "folded" : undefined;
	if (!how) return undefined;
	const viewSource = lastWithheld && "view" in lastWithheld ? lastWithheld.view.source : undefined;
	const source = how === "folded" ? FOLDING : viewSource;

	// Once the model has the whole file again, what others change or redact in it is not something that we kept back.
	const since = events
		.slice(lastWithheldIndex + 1)
		.filter(({ file, call }) => file === target.file && sightOf(conversation, call) === "whole");
	if (since.some((event) => event.type === "written" || showsAll(event))) return undefined;
	if (text === undefined) {
		// Without the file's text, only line numbers can be compared. An edit shifts those, so only later reads count.
		const sinceEdit = since.slice(since.findLastIndex(({ type }) => type === "edited") + 1);
		return showsAllTogether(sinceEdit) ? undefined : { how, fromLine: 1, source };
	}
	// If the model read the file again after its edits and got an outline, it was unsure of their result. So only later
	// edits count as known.
	const lastReplacedRead = events.findLastIndex((event) => event.type === "view" && event.view.replaces === "read");
	const edits = events.slice(lastReplacedRead + 1).flatMap(({ type, call }) => (type === "edited" ? call : []));
	const [fromLine] = findUnseenLines(text, excerptsInSight(conversation, new Set(edits)));
	return fromLine === undefined ? undefined : { how, fromLine, source };
}
