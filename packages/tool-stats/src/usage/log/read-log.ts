// Reads the log into a `Tally`, which is kept in memory so that a second report reads only the new lines.

import { stat } from "node:fs/promises";
import { readJsonLines, signatureUpTo } from "@pi-lean/core/disk";
import { addLine, emptyTally, type Tally } from "./tally.ts";

let lastRead: { tally: Tally; end: number; fingerprint: string; size: number; modifiedAt: number } | undefined;

/** If this changes, the log must be read from its start. The time zone is included because the tally is by local day. */
const fingerprintOf = (path: string, end: number): string =>
	`${path} ${new Date().getTimezoneOffset()} ${signatureUpTo(path, end)}`;

/** An empty tally where there is no log. Throws if there is one that cannot be read. */
export async function readLog(path: string): Promise<Tally> {
	// The cached tally is taken out while lines are added to it, so that two reports at once do not count a line twice.
	const previous = lastRead;
	lastRead = undefined;
	const stats = await stat(path).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
	if (!stats) return emptyTally();
	if (!stats.isFile()) throw new Error("it is not a file");
	const { size, mtimeMs: modifiedAt } = stats;
	const isLongerOrUntouched =
		previous && (size > previous.size || (size === previous.size && modifiedAt === previous.modifiedAt));
	const canResume = isLongerOrUntouched && previous.fingerprint === fingerprintOf(path, previous.end);
	const { tally, end: start } = canResume ? previous : { tally: emptyTally(), end: 0 };
	const { end, isUnfinished } = await readJsonLines(path, start, (value) => addLine(tally, value));
	lastRead = { tally, end, fingerprint: fingerprintOf(path, end), size, modifiedAt };
	return { ...tally, skipped: tally.skipped + Number(isUnfinished) };
}
