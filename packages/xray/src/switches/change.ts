// A change to one file, worked out and checked before any file is written.
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { updateJsonFile, withLock } from "@pi-lean/core/settings";

export interface Change {
	path: string;
	/** The top-level keys to set, from the file as it is at that moment. Throws if that no longer allows the change. */
	keys(): Record<string, unknown>;
	/** Saves whatever the change is of no use without. */
	beforeWrite?(): Promise<void>;
}

/** pi's own writer empties the file first, so a full disk would lose it. */
export async function writeChange({ path, keys, beforeWrite }: Change): Promise<void> {
	await beforeWrite?.();
	await mkdir(dirname(path), { recursive: true });
	await withLock(path, `${path} is locked by another process`, () => updateJsonFile(path, keys()));
}
