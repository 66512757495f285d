// Reads the log into a `Tally`, which is kept in memory so that a second report reads only the new lines.
import type { Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { readBytesAt, readJsonLines } from "@pi-lean/core/disk";
import { addLine, emptyTally, type Tally } from "./tally.ts";

const FINGERPRINT_BYTES = 512;

let lastRead: { tally: Tally; end: number; fingerprint: string; size: number; modifiedAt: number } | undefined;

/**
 * Identifies the log as it was read up to `end`. If this changes, the file was replaced or edited, or the time zone
 * moved the days, and it must be read from its start.
 */
function fingerprintOf(path: string, { ino, birthtimeMs }: Stats, end: number): string {
	const length = Math.min(FINGERPRINT_BYTES, end);
	const lastBytes = readBytesAt(path, [end - length, length]).toString("latin1");
	return [path, ino, birthtimeMs, new Date().getTimezoneOffset(), lastBytes].join(" ");
}

/** An empty tally where there is no log. Throws if there is one that cannot be read. */
export async function readLog(path: string): Promise<Tally> {
	// The cached tally is taken out while lines are added to it, so that two reports at once do not count a line twice.
	const previous = lastRead;
	lastRead = undefined;
	const stats = await stat(path).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
	if (!stats) return emptyTally();
	if (!stats.isFile()) throw new Error("it is not a file");
	const { size, mtimeMs: modifiedAt } = stats;
	const hasOnlyGrown =
		previous && (size > previous.size || (size === previous.size && modifiedAt === previous.modifiedAt));
	const canResume = hasOnlyGrown && previous.fingerprint === fingerprintOf(path, stats, previous.end);
	const { tally, end: start } = canResume ? previous : { tally: emptyTally(), end: 0 };
	const { end, isUnfinished } = await readJsonLines(path, start, (value) => addLine(tally, value));
	lastRead = { tally, end, fingerprint: fingerprintOf(path, stats, end), size, modifiedAt };
	return { ...tally, skipped: tally.skipped + Number(isUnfinished) };
}
