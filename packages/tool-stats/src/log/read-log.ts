// The log's tally. It is kept in memory, so that a second report reads only the lines added since the first.
import { closeSync, fstatSync, readSync } from "node:fs";
import { stat } from "node:fs/promises";
import { openRegularFile } from "@pi-lean/core/disk";
import { readJsonLines } from "./read-json-lines.ts";
import { addLine, emptyTally, type Tally } from "./tally.ts";

const MARK_BYTES = 512;

let last: { tally: Tally; end: number; mark: string; size: number; changed: number } | undefined;

/** What tells the file that was read up to `end` from another in its place. */
function markOf(path: string, end: number): string {
	const file = openRegularFile(path);
	try {
		const length = Math.min(MARK_BYTES, end);
		const buffer = Buffer.alloc(length);
		readSync(file, buffer, 0, length, end - length);
		const { ino, birthtimeMs } = fstatSync(file);
		return [path, ino, birthtimeMs, new Date().getTimezoneOffset(), buffer.toString("latin1")].join(" ");
	} finally {
		closeSync(file);
	}
}

/** An empty tally where there is no log. Throws if there is one that cannot be read. */
export async function readLog(path: string): Promise<Tally> {
	// Taken out while it is added to, so that two reports at once do not count a line twice.
	const known = last;
	last = undefined;
	const stats = await stat(path).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
	if (!stats) return emptyTally();
	if (!stats.isFile()) throw new Error("it is not a file");
	const { size, mtimeMs: changed } = stats;
	const hasOnlyGrown = known && (size > known.size || (size === known.size && changed === known.changed));
	const from = hasOnlyGrown && known.mark === markOf(path, known.end) ? known : { tally: emptyTally(), end: 0 };
	const { tally } = from;
	const { end, isUnfinished } = await readJsonLines(path, from.end, (value) => addLine(tally, value));
	last = { tally, end, mark: markOf(path, end), size, changed };
	return { ...tally, skipped: tally.skipped + Number(isUnfinished) };
}
