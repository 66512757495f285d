// What pi-smart-reader and pi-bulk-read keep out of this conversation, from their records in the session.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { sum } from "@pi-lean/core/budget";
import { fileEvents, foldIn, netSaving } from "@pi-lean/core/history";
import { formatCount } from "@pi-lean/core/text";

/** Estimated tokens, net of re-reads. Nothing if the readers have not acted. */
export async function savedByReaders({ sessionManager, cwd }: ExtensionContext): Promise<number | undefined> {
	const branch = sessionManager.getBranch();
	const folds = branch.flatMap((entry) => foldIn(entry)?.results ?? []);
	const hasViews = branch.some((entry) => entry.type === "message" && Object(Object(entry.message).details).piLean);
	const { tokens, files } =
		hasViews || folds.length > 0 ? netSaving(await fileEvents(branch, cwd), true) : { tokens: 0, files: 0 };
	return files + folds.length > 0 ? tokens + sum(folds.map((fold) => fold.tokens)) : undefined;
}

export const describeSaved = (tokens: number, format = formatCount): string =>
	`readers ${tokens < 0 ? "cost" : "saved"} ~${format(Math.abs(tokens))} (estimate)`;
