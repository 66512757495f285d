// The cache of outlines: filling it ahead of likely reads, describing it and emptying it.
import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { readRegularFile } from "@pi-lean/core/disk";
import { resolvePath } from "@pi-lean/core/files";
import { languageOfFile, outlineCache, outlineSource } from "@pi-lean/core/outline";
import { decodeText, formatCount, plural } from "@pi-lean/core/text";

const MAX_WAITING_FILES = 20;
/** The parser takes one text at a time, so a larger file would delay a read that the model did ask for. */
const MAX_BYTES = 200_000;

/** Outlining files ahead of their reads. `waiting` is the queue of files, and `made` has the paths that are done. */
export interface Pregeneration {
	/** Absent once the session has ended. */
	cwd?: string;
	waiting: Set<string>;
	made: Set<string>;
}

/** Reading the disk here does not bypass `read`: the cache only gives an outline to a caller that has the same text. */
async function cacheOutline(path: string): Promise<boolean> {
	if ((await stat(path)).size > MAX_BYTES) return false;
	const text = decodeText(readRegularFile(path));
	const language = languageOfFile(path, text);
	if (language) await outlineSource(text, language);
	return language !== undefined;
}

export async function pregenerate(affected: readonly { file: string }[], pregeneration: Pregeneration): Promise<void> {
	const { waiting, made } = pregeneration;
	const isAlreadyRunning = waiting.size > 0;
	const mayBeCode = (file: string) => languageOfFile(file) !== undefined || extname(file) === "";
	for (const { file } of affected) if (waiting.size < MAX_WAITING_FILES && mayBeCode(file)) waiting.add(file);
	if (isAlreadyRunning) return;
	// One file at a time, so that a read never waits for more than one of them.
	for (const file of waiting) {
		if (pregeneration.cwd === undefined) break;
		const path = await resolvePath(file, pregeneration.cwd).catch(() => "");
		if (await cacheOutline(path).catch(() => false)) made.add(path);
		waiting.delete(file);
	}
}

export function describeCache({ made }: Pregeneration): string {
	const { entries, bytes, hits, misses } = outlineCache.stats();
	const lookups = hits + misses;
	const size = `${plural(entries, "entry", "entries")}, ${formatCount(Math.ceil(bytes / 1024))} KB`;
	const rate =
		lookups === 0 ? "no lookups yet" : `hit rate ${Math.round((100 * hits) / lookups)}% (${hits} of ${lookups})`;
	return `${size}, ${rate}, pre-generated: ${made.size}`;
}

/** Returns what to tell the user. */
export function clearCache(): string {
	const { entries } = outlineCache.stats();
	outlineCache.clear();
	return `Outline cache cleared: ${plural(entries, "entry", "entries")} removed.`;
}
