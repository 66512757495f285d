// What the conversation's calls showed of each file, and did to it.

import {
	type Call,
	type Conversation,
	detailsOfResult,
	type FileView,
	isOldUnrecordedOutline,
	perConversation,
} from "../session/index.ts";
import { getOrInsert, numberIn, textOf } from "../text/index.ts";
import { identifyFile } from "./paths.ts";
import { viewsFetchedBy } from "./script-views.ts";

type FileAction =
	/** One of our packages showed the file. A `FileView` is stored with a result, and says which lines it held. */
	| { type: "view"; view: FileView }
	/** One of our tools gave the file to a codemode script. How much of it the script printed is not known. */
	| { type: "script's view"; view: FileView }
	/** An outline that an earlier release stored without a `FileView`. */
	| { type: "outline of an earlier release" }
	/** pi's `read` gave `text`. With an offset or a limit, the call asked for only a part. */
	| { type: "read"; text: string; offset?: number; limit?: number }
	| { type: "written" | "edited" | "failed write" };

/** `file` is absolute, with symlinks resolved. */
export type FileEvent = FileAction & { file: string; call: Call };

export interface FileHistory {
	/** In the order of the results. */
	events: FileEvent[];
	byFile: Map<string, FileEvent[]>;
}

/** What one of pi's own tools did with the file at `path`. */
function actionOf({ tool, args, result }: Call, path: string): FileAction | undefined {
	if (tool === "write") return { type: result?.message.isError ? "failed write" : "written" };
	if (!result || result.message.isError) return undefined;
	if (tool === "edit") return { type: "edited" };
	if (tool !== "read") return undefined;
	// The first block is the file's text. Any further blocks were added by other extensions.
	const text = textOf(result.message.content.slice(0, 1));
	const offset = numberIn(args.offset);
	const limit = numberIn(args.limit);
	const isOutline = offset === undefined && limit === undefined && isOldUnrecordedOutline(path, text);
	return isOutline ? { type: "outline of an earlier release" } : { type: "read", text, offset, limit };
}

async function eventsOf(call: Call, cwd: string): Promise<FileEvent[]> {
	const views = call.result && !call.result.message.isError ? detailsOfResult(call.result.message).views : [];
	if (views.length > 0) return views.map((view) => ({ type: "view", view, file: view.path, call }));
	const { path } = call.args;
	const action = typeof path === "string" && actionOf(call, path);
	// A path that pi itself cannot resolve names no file.
	const file =
		action && (await identifyFile(path, cwd, call.tool === "write" ? "write" : "read").catch(() => undefined));
	return action && file ? [{ ...action, file, call }] : [];
}

const progressOf = perConversation((): { callsDone: number; history: FileHistory; updated: Promise<void> } => ({
	callsDone: 0,
	history: { events: [], byFile: new Map() },
	updated: Promise.resolve(),
}));

/** The file history so far. Each call of this function processes only the results that are new. */
export async function fileHistoryOf(conversation: Conversation, cwd: string): Promise<FileHistory> {
	const progress = progressOf(conversation);
	const { events, byFile } = progress.history;
	const newCalls = conversation.answered.slice(progress.callsDone);
	progress.callsDone += newCalls.length;
	// The calls of one reply run side by side, so updates wait for each other.
	progress.updated = progress.updated.then(async () => {
		for (const call of newCalls) {
			const scriptViews = viewsFetchedBy(conversation, call).map(
				(view): FileEvent => ({ type: "script's view", view, file: view.path, call }),
			);
			for (const event of [...scriptViews, ...(await eventsOf(call, cwd))]) {
				getOrInsert(byFile, event.file, () => []).push(event);
				events.push(event);
			}
		}
	});
	await progress.updated;
	return progress.history;
}

export const eventsOfFile = async (conversation: Conversation, file: string, cwd: string): Promise<FileEvent[]> =>
	(await fileHistoryOf(conversation, cwd)).byFile.get(file) ?? [];

export const showedFile = ({ type }: FileEvent): boolean =>
	type === "view" || type === "outline of an earlier release" || type === "read";
