// What pi-lean and pi-bulk-read saved or cost, in the same words for a conversation and for a period.
import {
	type BulkReadSaving,
	describeSaving,
	formatSaved,
	isTooSmallToShow,
	SAVED_MEANS,
	type Saved,
} from "@pi-lean/core/cost/ledger";
import { plural } from "@pi-lean/core/text";
import { compact } from "es-toolkit";

/** Undefined if pi-bulk-read neither saved nor cost anything, as when it was not installed. */
function describeBulkRead({ saved, turns, turnsCost }: BulkReadSaving): string | undefined {
	if (saved.cost === 0 && saved.tokens === 0) return undefined;
	const figure =
		saved.cost <= 0 && saved.tokens <= 0
			? `cost ${formatSaved({ cost: Math.abs(saved.cost), tokens: Math.abs(saved.tokens) })}`
			: `saved ${formatSaved(saved)}`;
	const reading = `pi-bulk-read's reads and declarations ${figure}.`;
	if (turns === 0) return reading;
	const replies = plural(turns, "reply", "replies");
	return `${reading} ${replies} sent edits with their check, which saved up to ${formatSaved(turnsCost)} more in turns.`;
}

export const describeSavings = (saved: Saved, bulkRead: BulkReadSaving, where = ""): string[] =>
	compact([
		!isTooSmallToShow(saved) && `pi-lean ${describeSaving(saved)}${where} (${SAVED_MEANS}).`,
		describeBulkRead(bulkRead),
	]);
