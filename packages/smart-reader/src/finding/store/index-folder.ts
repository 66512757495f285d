// The folder that holds one index for each repository. It needs no SQLite, so pi's thread can look at it too.
import { lstatSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS, sum } from "@pi-lean/core/text";

const MEGABYTE = 1024 * 1024;
/** An index that has reached this size takes no more files. They are then searched on the disk. */
export const MAX_INDEX_BYTES = 1024 * MEGABYTE;
/** The limit on the total size of the indexes other than the one in use. */
const MAX_OTHER_BYTES = 512 * MEGABYTE;
const MAX_UNUSED_MS = 30 * DAY_MS;
/** SQLite keeps more files beside a database that is open. */
const SUFFIXES = ["", "-wal", "-shm", "-journal"];

export const indexFolderIn = (agentFolder: string): string => join(agentFolder, "pi-smart-reader", "index");

/** The most recently used comes first. */
export function listIndexes(folder: string): { path: string; bytes: number; usedAt: number }[] {
	try {
		return readdirSync(folder)
			.filter((name) => name.endsWith(".sqlite"))
			.map((name) => {
				const path = join(folder, name);
				const files = SUFFIXES.flatMap((suffix) => lstatSync(path + suffix, { throwIfNoEntry: false }) ?? []);
				const bytes = sum(files.map(({ size }) => size));
				return { path, bytes, usedAt: Math.max(...files.map(({ mtimeMs }) => mtimeMs)) };
			})
			.sort((a, b) => b.usedAt - a.usedAt);
	} catch {
		return [];
	}
}

export function removeIndex(path: string): void {
	for (const suffix of SUFFIXES) rmSync(path + suffix, { force: true, recursive: true });
}

export function tryToRemoveIndex(path: string): void {
	try {
		removeIndex(path);
	} catch {
		// On Windows, an index that another process has open cannot be removed. A later pruning will try again.
	}
}

/** Whether none of an index's files is special. SQLite would wait for ever on a pipe. */
export const isMadeOfRegularFiles = (path: string): boolean =>
	SUFFIXES.every((suffix) => lstatSync(path + suffix, { throwIfNoEntry: false })?.isFile() ?? true);

/** Removes the indexes that have gone unused, and the least recently used while the rest are too large. */
export function pruneIndexes(folder: string, inUse: string): void {
	let total = 0;
	for (const { path, bytes, usedAt } of listIndexes(folder)) {
		if (path === inUse) continue;
		if (total + bytes <= MAX_OTHER_BYTES && Date.now() - usedAt < MAX_UNUSED_MS) total += bytes;
		else tryToRemoveIndex(path);
	}
}
