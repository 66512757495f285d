// What pi-smart-reader and pi-bulk-read keep out of this conversation, from their records in the session.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { sum } from "@pi-lean/core/budget";
import { fileHistoryOf, netSaving } from "@pi-lean/core/files";
import { conversationOf, foldsIn } from "@pi-lean/core/session";
import { formatCount } from "@pi-lean/core/text";

/** Estimated tokens, net of re-reads. Nothing if the readers have not acted. */
export async function savedByReaders({ sessionManager, cwd }: ExtensionContext): Promise<number | undefined> {
	const conversation = conversationOf(sessionManager);
	const folds = foldsIn(conversation).all.flatMap(({ parts, undoneBy }) => (undoneBy ? [] : parts));
	const { events } = await fileHistoryOf(conversation, cwd);
	const { tokens, files } = netSaving(conversation, events, true);
	return files + folds.length > 0 ? tokens + sum(folds.map((fold) => fold.tokens)) : undefined;
}

export const describeSaved = (tokens: number, format = formatCount): string =>
	`readers ${tokens < 0 ? "cost" : "saved"} ~${format(Math.abs(tokens))} (estimate)`;
