// The results in the context that may be folded.
import { basename, dirname, sep } from "node:path";
import { type ExtensionContext, estimateTokens, type ProjectedSessionEntry } from "@earendil-works/pi-coding-agent";
import { sum } from "@pi-lean/core/budget";
import { type FileEvent, fileHistoryOf, identifyFile, isLook } from "@pi-lean/core/files";
import { conversationOf, keptFrom } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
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

export const tokensIn = ({ messages }: ProjectedSessionEntry): number => sum(messages.map(estimateTokens));

/** With `onlySpare`, only those that may go early. */
export async function foldableReads(
	context: ProjectedSessionEntry[],
	ctx: ExtensionContext,
	runtime: Runtime,
	onlySpare: boolean,
): Promise<Read[]> {
	const { pi } = runtime;
	const conversation = conversationOf(ctx.sessionManager);
	const { events, byFile } = await fileHistoryOf(conversation, ctx.cwd);
	const inContext = events.slice(events.findLastIndex(({ call }) => call.reply.position < keptFrom(conversation)) + 1);
	const byEntry = Map.groupBy(inContext.filter(isLook), ({ call }) => call.result?.entryId);
	const historyOf = ({ file }: FileEvent) => byFile.get(file) ?? [];
	const promptAt = conversation.entries.findLastIndex(
		(entry) => entry.type === "message" && entry.message.role === "user",
	);
	const promptTurn = conversation.replies.findLast(({ position }) => position < promptAt)?.number ?? 0;
	const now = { turn: conversation.replies.length, promptTurn };
	const skillPaths = pi.getCommands().flatMap(({ source, sourceInfo }) => (source === "skill" ? sourceInfo.path : []));
	const skills = await Promise.all(skillPaths.map((path) => identifyFile(path, ctx.cwd)));
	const isOfSkill = (file: string) =>
		skills.some((path) => path === file || (basename(path) === "SKILL.md" && file.startsWith(dirname(path) + sep)));
	const { exclude } = runtime.settings(ctx).config;
	const tools = pi.getActiveTools();
	const isKept = (event: FileEvent) =>
		now.turn - event.call.reply.number < KEPT_TURNS ||
		isOfSkill(event.file) ||
		[event.file, String(event.call.args.path)].some(holdsInstructions) ||
		isExcluded(exclude, event.file, ctx.cwd) ||
		isAskedFor(event, historyOf(event));

	const reads: Read[] = [];
	let tail = sum(context.map(tokensIn));
	for (const entry of context) {
		const {
			sourceEntry,
			messages: [message],
		} = entry;
		const tokens = tokensIn(entry);
		tail -= tokens;
		if (message?.role !== "toolResult" || sourceEntry.type !== "message" || sourceEntry.message.role !== "toolResult")
			continue;
		const shown = byEntry.get(sourceEntry.id) ?? [];
		const [first] = shown;
		const call = first?.call;
		// Someone has edited it already, or its call could not be made again.
		if (!call || !first || textOf(message.content) !== textOf(sourceEntry.message.content)) continue;
		if (
			!READERS.includes(call.tool) ||
			!tools.includes(call.tool) ||
			message.content.some(({ type }) => type === "image")
		)
			continue;
		if (shown.some(isKept)) continue;

		const reasons = shown.map((event) => whySpare(conversation, event, historyOf(event), now));
		const spare = reasons.includes(undefined) ? undefined : reasons.includes("idle") ? "idle" : "superseded";
		if (onlySpare && !spare) continue;
		const outline = spare === "superseded" ? undefined : await outlineThen(String(call.args.path), first);
		const hasChanged = shown.some((event) => wasChangedAfter(event, historyOf(event)));
		const note = [noteFor(first, tools, hasChanged), ...(outline ? [outline] : [])].join("\n");
		const saves = tokens - Math.ceil(note.length / CHARS_PER_TOKEN);
		const files = shown.map(({ file }) => file);
		if (saves >= LEAST_SAVED_TOKENS)
			reads.push({
				id: sourceEntry.id,
				tokens,
				note,
				saves,
				tail: tail + tokens,
				age: now.turn - call.reply.number,
				files,
				spare,
			});
	}
	return reads;
}
