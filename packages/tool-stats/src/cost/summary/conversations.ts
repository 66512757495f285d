// Puts each sub-agent's session under the conversation that started it.

import { dirname } from "node:path";
import { realPathOrSelf } from "@pi-lean/core/disk";
import { conversationFileOf } from "@pi-lean/core/recordings";
import { groupBy } from "@pi-lean/core/text";
import type { FileBill } from "../scan/read-file-bill.ts";
import type { BilledFile } from "../scan/scan-sessions.ts";
import { addUp, costliestFirst, type Sums } from "../scan/sums.ts";

/** The figures are the session's own, without its sub-agents. */
export interface SessionRow extends Sums, Pick<FileBill, "header" | "copies" | "toolChargesLeft"> {
	/** The name that the user gave it, or else the first words of its prompt. */
	name: string;
	path: string;
	project: string;
	lastDay: number;
}

/** The figures include the sub-agents. */
export interface Conversation extends Sums {
	session: SessionRow;
	subAgents: SessionRow[];
}

/**
 * Returns a function that gives the file of a session's conversation. A sub-agent's file is in its conversation's
 * folder, or is named by a tool's result. A sub-agent whose conversation is not among the files counts as its own.
 */
export function findConversations(files: BilledFile[]): (file: BilledFile) => BilledFile {
	const byPath = new Map(files.map((file) => [file.path, file]));
	// A fork repeats its original's results, so the oldest file that names a sub-agent is the one that started it.
	// `files` has the oldest first, so in reverse the oldest is set last.
	const namedBy = new Map<string, BilledFile>();
	for (const file of files.toReversed())
		for (const path of file.bill.subAgents?.named ?? []) namedBy.set(realPathOrSelf(path), file);
	const ownerByFolder = new Map<string, BilledFile | undefined>();
	function folderOwnerOf({ path }: BilledFile): BilledFile | undefined {
		if (!ownerByFolder.has(dirname(path))) {
			const owner = conversationFileOf(path);
			ownerByFolder.set(dirname(path), owner === path ? undefined : byPath.get(owner));
		}
		return ownerByFolder.get(dirname(path));
	}
	const parentOf = (file: BilledFile) =>
		folderOwnerOf(file) ?? (namedBy.size > 0 ? namedBy.get(realPathOrSelf(file.path)) : undefined);
	return (file) => {
		// Walks up to the root. Iterating a set visits the items added meanwhile, and ends even if parents form a cycle.
		const ancestors = new Set([file]);
		for (const each of ancestors) ancestors.add(parentOf(each) ?? each);
		return [...ancestors].at(-1) ?? file;
	};
}

/** `emptyRowOf` gives the row of a conversation in which only sub-agents have spent anything. The costliest comes first. */
export function groupIntoConversations(
	sessions: { row: SessionRow; conversation: BilledFile }[],
	emptyRowOf: (file: BilledFile, lastDay: number) => SessionRow,
): Conversation[] {
	const conversations = [...groupBy(sessions, ({ conversation }) => conversation)].map(([file, members]) => {
		const rows = members.map(({ row }) => row);
		const session =
			rows.find(({ path }) => path === file.path) ?? emptyRowOf(file, Math.max(...rows.map(({ lastDay }) => lastDay)));
		return { ...addUp(rows), session, subAgents: rows.filter((row) => row !== session).sort(costliestFirst) };
	});
	return conversations.sort(costliestFirst);
}
