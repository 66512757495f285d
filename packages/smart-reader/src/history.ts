// What the model has seen of a file and done to it, derived from the branch so that it survives resume and fork.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { type FileView, identifyFile, textOf, viewsIn } from "@pi-lean/core/files";

export type FileEvent =
	/** One of our packages showed it. `replaced` means in place of a `read`. */
	| { type: "view"; view: FileView; replaced: boolean }
	| { type: "read"; text: string; offset?: number; limit?: number }
	| { type: "written" }
	| { type: "failed write"; content: unknown; reason: string };

const numberIn = (value: unknown): number | undefined =>
	value === undefined || value === null ? undefined : Number(value);

const UNKNOWN_HASH = "";

/** An outline is still one when a later extension has replaced the `details` that recorded it. */
function readEvent(path: string, text: string, offset?: number, limit?: number): FileEvent {
	if (!text.startsWith("[outline of ")) return { type: "read", text, offset, limit };
	const unknown = { hash: UNKNOWN_HASH, lines: Number.POSITIVE_INFINITY, tokensBefore: 0, tokensAfter: 0 };
	return { type: "view", view: { path, shown: "outline", ranges: [], ...unknown }, replaced: true };
}

/** Every event on the branch, in order, with its file's identity. */
export async function fileEvents(branch: readonly SessionEntry[], cwd: string): Promise<[string, FileEvent][]> {
	const calls = new Map<string, Record<string, unknown>>();
	const identities = new Map<string, string>();
	const events: [string, FileEvent][] = [];
	for (const entry of branch) {
		if (entry.type !== "message") continue;
		const { message } = entry;
		if (message.role === "assistant") {
			for (const block of message.content) if (block.type === "toolCall") calls.set(block.id, block.arguments);
		}
		if (message.role !== "toolResult") continue;
		const { toolName, isError } = message;
		const views = isError ? [] : viewsIn(message.details);
		for (const view of views) events.push([view.path, { type: "view", view, replaced: toolName === "read" }]);
		const { path, offset, limit, content } = calls.get(message.toolCallId) ?? {};
		const isPlainRead = toolName === "read" && !isError && views.length === 0;
		if (typeof path !== "string" || !(isPlainRead || toolName === "write")) continue;
		// A path that pi itself cannot resolve names no file.
		const identity = identities.get(path) ?? (await identifyFile(path, cwd).catch(() => ""));
		identities.set(path, identity);
		const text = textOf(message.content.slice(0, 1));
		if (isPlainRead) events.push([identity, readEvent(identity, text, numberIn(offset), numberIn(limit))]);
		else events.push([identity, isError ? { type: "failed write", content, reason: text } : { type: "written" }]);
	}
	return events;
}

export const historyOf = async (branch: readonly SessionEntry[], identity: string, cwd: string): Promise<FileEvent[]> =>
	(await fileEvents(branch, cwd)).filter(([file]) => file === identity).map(([, event]) => event);

/** The model already had this text's outline, or the same whole read left as it was. */
export const wasReadBefore = (history: readonly FileEvent[], hash: string, delivered: string): boolean =>
	history.some((event) =>
		event.type === "view"
			? event.view.shown === "outline" && [hash, UNKNOWN_HASH].includes(event.view.hash)
			: event.type === "read" && event.text === delivered && (event.offset ?? event.limit) === undefined,
	);
