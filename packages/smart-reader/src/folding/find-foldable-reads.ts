// The results in the context that may be folded.
import { basename, dirname, sep } from "node:path";
import type { ToolCall } from "@earendil-works/pi-ai";
import { type ExtensionContext, estimateTokens, type ProjectedSessionEntry } from "@earendil-works/pi-coding-agent";
import { sum } from "@pi-lean/core/budget";
import { identifyFile, textOf } from "@pi-lean/core/files";
import { type FileEvent, fileEvents } from "@pi-lean/core/history";
import { isExcluded } from "../state/exclude.ts";
import type { Runtime } from "../state/runtime.ts";
import { holdsInstructions, isAskedFor, wasChangedAfter, whySpare } from "./judge-read.ts";
import { noteFor, outlineThen } from "./note.ts";
import type { Foldable } from "./plan-folds.ts";

/** The results of the latest replies are what the model is working with. */
const KEPT_TURNS = 4;
const READERS = ["read", "smart_read", "bulk_read"];
/** A note that saves less is not worth the model's trouble. */
const LEAST_SAVED_TOKENS = 50;
const CHARS_PER_TOKEN = 4;

export interface Read extends Foldable {
	id: string;
	tokens: number;
	note: string;
}

function groupBy<K>(events: [string, FileEvent][], keyOf: (file: string, event: FileEvent) => K) {
	const groups = new Map<K, [string, FileEvent][]>();
	for (const pair of events) if (!groups.get(keyOf(...pair))?.push(pair)) groups.set(keyOf(...pair), [pair]);
	return groups;
}

export const tokensIn = ({ messages }: ProjectedSessionEntry): number => sum(messages.map(estimateTokens));

/** With `onlySpare`, only those that may go early. */
export async function foldableReads(
	context: ProjectedSessionEntry[],
	ctx: ExtensionContext,
	runtime: Runtime,
	onlySpare: boolean,
): Promise<Read[]> {
	const { pi } = runtime;
	const branch = ctx.sessionManager.getBranch();
	const events = await fileEvents(branch, ctx.cwd);
	const [byEntry, byFile] = [groupBy(events, (_, { entryId }) => entryId), groupBy(events, (file) => file)];
	const historyOf = (file: string) => byFile.get(file)?.map(([, event]) => event) ?? [];
	const roles = branch.flatMap((entry) => (entry.type === "message" ? entry.message.role : []));
	const repliesIn = (some: string[]) => some.filter((role) => role === "assistant").length;
	const now = { turn: repliesIn(roles), promptTurn: repliesIn(roles.slice(0, roles.lastIndexOf("user"))) };
	const skillPaths = pi.getCommands().flatMap(({ source, sourceInfo }) => (source === "skill" ? sourceInfo.path : []));
	const skills = await Promise.all(skillPaths.map((path) => identifyFile(path, ctx.cwd)));
	const isOfSkill = (file: string) =>
		skills.some((path) => path === file || (basename(path) === "SKILL.md" && file.startsWith(dirname(path) + sep)));
	const { exclude } = runtime.settings(ctx).config;
	const tools = pi.getActiveTools();
	const isKept = ([file, event]: [string, FileEvent], call: ToolCall) =>
		now.turn - event.turn < KEPT_TURNS ||
		isOfSkill(file) ||
		[file, String(call.arguments.path)].some(holdsInstructions) ||
		isExcluded(exclude, file, ctx.cwd) ||
		isAskedFor(event, historyOf(file));

	const reads: Read[] = [];
	const calls = new Map<string, ToolCall>();
	let tail = sum(context.map(tokensIn));
	for (const entry of context) {
		const {
			sourceEntry,
			messages: [message],
		} = entry;
		const tokens = tokensIn(entry);
		tail -= tokens;
		for (const block of message?.role === "assistant" ? message.content : [])
			if (block.type === "toolCall") calls.set(block.id, block);
		if (message?.role !== "toolResult" || sourceEntry.type !== "message" || sourceEntry.message.role !== "toolResult")
			continue;
		const call = calls.get(message.toolCallId);
		const shown = byEntry.get(sourceEntry.id)?.filter(([, { type }]) => type === "read" || type === "view") ?? [];
		const [, first] = shown[0] ?? [];
		// Someone has edited it already, or its call could not be made again.
		if (!call || !first || textOf(message.content) !== textOf(sourceEntry.message.content)) continue;
		if (
			!READERS.includes(call.name) ||
			!tools.includes(call.name) ||
			message.content.some(({ type }) => type === "image")
		)
			continue;
		if (shown.some((pair) => isKept(pair, call))) continue;

		const reasons = shown.map(([file, event]) => whySpare(file, event, historyOf(file), now));
		const spare = reasons.includes(undefined) ? undefined : reasons.includes("idle") ? "idle" : "superseded";
		if (onlySpare && !spare) continue;
		const outline = spare === "superseded" ? undefined : await outlineThen(String(call.arguments.path), first);
		const hasChanged = shown.some(([file, event]) => wasChangedAfter(event, historyOf(file)));
		const note = [noteFor(call, first, tools, hasChanged), ...(outline ? [outline] : [])].join("\n");
		const saves = tokens - Math.ceil(note.length / CHARS_PER_TOKEN);
		const files = shown.map(([file]) => file);
		if (saves >= LEAST_SAVED_TOKENS)
			reads.push({
				id: sourceEntry.id,
				tokens,
				note,
				saves,
				tail: tail + tokens,
				age: now.turn - first.turn,
				files,
				spare,
			});
	}
	return reads;
}
