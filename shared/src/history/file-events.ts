// What the model has seen of a file and done to it, derived from the branch so that it survives resume and fork.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { type FileView, identifyFile, textOf, viewsIn } from "../files/index.ts";
import { outlinedNames } from "../outline/model/render.ts";
import { countLines, printable } from "../text/index.ts";
import { foldIn } from "./folds.ts";

type Happening =
	/** One of our packages showed it, as the result of `tool`. */
	| { type: "view"; view: FileView; tool: string }
	| { type: "read"; text: string; offset?: number; limit?: number }
	| { type: "written"; lines: number }
	| { type: "edited" }
	/** A compaction took all that came before out of the context. */
	| { type: "forgotten" }
	| { type: "failed write"; content: unknown; reason: string };

export type FileEvent = Happening & {
	entryId: string;
	/** How many replies came before it, its own included. */
	turn: number;
	/** The turn after which its result was folded out of the context. */
	foldedAt?: number;
};

const numberIn = (value: unknown): number | undefined =>
	value === undefined || value === null ? undefined : Number(value);

const UNKNOWN_HASH = "";

/** An outline is still one when a later extension has wrapped it, and replaced the `details` that recorded it. */
function readEvent(path: string, text: string, args: Record<string, unknown>): Happening {
	const [offset, limit] = [numberIn(args.offset), numberIn(args.limit)];
	const isOutline = (offset ?? limit) === undefined && outlinedNames(text).includes(printable(String(args.path)));
	if (!isOutline) return { type: "read", text, offset, limit };
	const unknown = { hash: UNKNOWN_HASH, lines: Number.POSITIVE_INFINITY, tokensBefore: 0, tokensAfter: 0 };
	return { type: "view", view: { path, shown: "outline", ranges: [], ...unknown }, tool: "read" };
}

/** Every event on the branch, in order, with its file's identity. */
export async function fileEvents(branch: readonly SessionEntry[], cwd: string): Promise<[string, FileEvent][]> {
	const calls = new Map<string, Record<string, unknown>>();
	const identities = new Map<string, string>();
	const events: [string, FileEvent][] = [];
	const firstKept = branch.findLast((entry) => entry.type === "compaction")?.firstKeptEntryId;
	let turn = 0;
	for (const entry of branch) {
		const add = (file: string, happening: Happening) => events.push([file, { ...happening, entryId: entry.id, turn }]);
		if (entry.id === firstKept)
			for (const file of new Set(events.map(([each]) => each))) add(file, { type: "forgotten" });
		const folded = new Set(foldIn(entry)?.results.map(({ id }) => id));
		for (const [, event] of folded.size > 0 ? events : []) {
			if (folded.has(event.entryId) && event.type !== "forgotten") event.foldedAt = turn;
		}
		if (entry.type !== "message") continue;
		const { message } = entry;
		if (message.role === "assistant") {
			turn++;
			for (const block of message.content) if (block.type === "toolCall") calls.set(block.id, block.arguments);
		}
		if (message.role !== "toolResult") continue;
		const { toolName, isError } = message;
		const views = isError ? [] : viewsIn(message.details);
		for (const view of views) add(view.path, { type: "view", view, tool: toolName });
		const args = calls.get(message.toolCallId) ?? {};
		const { path, content } = args;
		const isRelevant = toolName === "write" || (!isError && views.length === 0 && ["read", "edit"].includes(toolName));
		if (typeof path !== "string" || !isRelevant) continue;
		// A path that pi itself cannot resolve names no file.
		const identity = identities.get(path) ?? (await identifyFile(path, cwd).catch(() => ""));
		identities.set(path, identity);
		const text = textOf(message.content.slice(0, 1));
		if (toolName === "read") add(identity, readEvent(identity, text, args));
		else if (toolName === "edit") add(identity, { type: "edited" });
		else if (isError) add(identity, { type: "failed write", content, reason: text });
		else add(identity, { type: "written", lines: countLines(String(content)) });
	}
	return events;
}

export const historyOf = async (branch: readonly SessionEntry[], identity: string, cwd: string): Promise<FileEvent[]> =>
	(await fileEvents(branch, cwd)).filter(([file]) => file === identity).map(([, event]) => event);

/** An impact result adds outlines that stand for no read. */
const wasAskedFor = ({ tokensBefore }: FileView): boolean => tokensBefore > 0;

/** The model still has this text's outline or the same whole read, or had some of the text until it was folded. */
export const wasReadBefore = (history: readonly FileEvent[], hash: string, delivered: string): boolean =>
	history.slice(history.findLastIndex(({ type }) => type === "forgotten") + 1).some((event) => {
		if (event.foldedAt !== undefined) return true;
		return event.type === "view"
			? event.view.shown === "outline" &&
					(event.view.hash === UNKNOWN_HASH || (event.view.hash === hash && wasAskedFor(event.view)))
			: event.type === "read" && event.text === delivered && (event.offset ?? event.limit) === undefined;
	});
