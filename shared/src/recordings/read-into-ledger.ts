import type { Ledger, LedgerEntry } from "../cost/ledger/index.ts";
import { type LinePlace, readJsonLines } from "../disk/index.ts";
import { fieldsOf } from "../text/index.ts";

/** Adds a session file's entries from the byte offset `start` on, and counts the lines that were no entries. */
export async function readIntoLedger(
	path: string,
	start: number,
	ledger: Ledger,
	onEntry: (booked: LedgerEntry, entry: Record<string, unknown>, place: LinePlace) => void,
) {
	let skippedLines = 0;
	const ending = await readJsonLines(path, start, (line, place) => {
		const entry = fieldsOf(line);
		if (typeof entry.type !== "string") skippedLines++;
		else if (entry.type !== "session") onEntry(ledger.add(entry), entry, place);
	});
	return { ...ending, skippedLines };
}
