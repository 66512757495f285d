// Which files a command, a script or another extension's tool changed. A call's arguments are only a hint, so each path
// in them is checked on the disk before and after the call. A fold's record lists the files that changed.
import { lstatSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute } from "node:path";
import type { ExtensionAPI, ExtensionContext, ToolCallEvent } from "@earendil-works/pi-coding-agent";
import { doesWork, fileEffectsOf, pathIn, type Step, shellCommandIn, stepsOf } from "@pi-lean/core/commands";
import { displayPath, readIsLocal } from "@pi-lean/core/files";
import { type Call, type Conversation, conversationOf, entryType, runningCall } from "@pi-lean/core/session";
import { expandPath, isEditOrWrite, stringsIn } from "@pi-lean/core/text";
import * as z from "zod/mini";

const MAX_WATCHED_PATHS = 200;
const MAX_PATH_CHARS = 300;
const QUOTED_TEXT = /(?<=["'`])[^"'`\n]{1,300}(?=["'`])/g;
const PATCHED_FILE = /(?<=^\*\*\* (?:(?:Add|Update|Delete) File|Move to): ).+/gm;
/** Tools that change no file. Any other tool, such as a sub-agent, may change anything. */
const READING_TOOLS = ["read", "grep", "find", "ls", "smart_read", "smart_recall", "bulk_read"];

const SeenChange = z.object({ path: z.string(), how: z.enum(["created", "changed", "deleted"]) });
export type SeenChange = z.infer<typeof SeenChange>;

/** `call` is the number of the model's own call, also where a script made the change. A folder's path ends in a slash. */
const seenChanges = entryType("pi-smart-reader/changes", () =>
	z.object({ version: z.literal(1), call: z.number(), files: z.array(SeenChange) }),
);

export const changesSeenIn = (conversation: Conversation, call: Call): SeenChange[] =>
	seenChanges.allIn(conversation).flatMap(({ data }) => (data.call === call.number ? data.files : []));

export const onlyReads = (tool: string): boolean => READING_TOOLS.includes(tool);

/** Possible paths in a text: the whole text, `a.py` in `*** Update File: a.py`, and `b.py` in `open("b.py")`. */
const pathsIn = (text: string): string[] => [
	text,
	...(text.match(PATCHED_FILE) ?? []),
	...(text.match(QUOTED_TEXT) ?? []),
];

function pathsNamedBy(step: Step): string[] {
	const words = doesWork(step) ? stringsIn([step.words, step.hereTexts]).flatMap(pathsIn) : [];
	return [...fileEffectsOf(step).map(({ path }) => path), ...words.flatMap((word) => pathIn(step.folder, word) ?? [])];
}

const FOLDER = "folder";

/** A value that changes when the file changes. Undefined if nothing is at the path. */
function stampOf(path: string): string | undefined {
	try {
		const stats = statSync(path, { bigint: true, throwIfNoEntry: false }) ?? lstatSync(path, { bigint: true });
		return stats.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : stats.isDirectory() ? FOLDER : "other";
	} catch {
		return undefined;
	}
}

function pathsToWatch({ input, toolName }: ToolCallEvent, call: Call, cwd: string): string[] {
	const command = shellCommandIn(input);
	const texts = isEditOrWrite(toolName) && "path" in input ? stringsIn(input.path) : stringsIn(input);
	const named = command === undefined ? texts.flatMap(pathsIn) : stepsOf(command).flatMap(pathsNamedBy);
	// The calls of a reply run at the same time. A file that another of those calls edits is not watched for this call.
	const editedByOthers = call.reply.calls
		.filter((other) => other !== call && isEditOrWrite(other.tool))
		.flatMap(({ args }) => stringsIn(args.path).map((path) => expandPath(path, cwd)));
	const isOutsideCwd = (path: string) => isAbsolute(displayPath(path, cwd));
	const isScratch = (path: string) => path.startsWith(tmpdir()) && isOutsideCwd(path);
	const paths = named
		// Skips text that is too long for a path or has several lines, and network paths such as `//host/share`.
		.filter((path) => path.length <= MAX_PATH_CHARS && !/\n|^[\\/]{2}/.test(path))
		.map((path) => expandPath(path, cwd))
		.filter((path) => !isScratch(path) && !editedByOthers.includes(path));
	return [...new Set(paths)].slice(0, MAX_WATCHED_PATHS);
}

/** For pi's `tool_call` event. Returns what to run when the call has ended, which stores the changes. */
export function watchFiles(event: ToolCallEvent, ctx: ExtensionContext, pi: ExtensionAPI): (() => void) | undefined {
	const call = runningCall(conversationOf(ctx.sessionManager), event.toolCallId);
	// The model's own edit or write, unlike one in a script, needs no watching: its arguments say which file it changed.
	const isDirectEdit = call?.id === event.toolCallId && isEditOrWrite(call.tool) && "path" in call.args;
	if (!call || isDirectEdit || onlyReads(event.toolName) || !readIsLocal(pi)) return undefined;
	const { cwd } = ctx;
	const stampsBefore = pathsToWatch(event, call, cwd).map((path) => ({ path, before: stampOf(path) }));
	return () => {
		const files = stampsBefore.flatMap(({ path, before }): SeenChange | [] => {
			const after = stampOf(path);
			if (after === before) return [];
			const how = before === undefined ? "created" : after === undefined ? "deleted" : "changed";
			return { path: displayPath(path, cwd) + ((after ?? before) === FOLDER ? "/" : ""), how };
		});
		if (files.length > 0) seenChanges.append(pi, { version: 1, call: call.number, files });
	};
}
