// A change to one file, worked out and checked before any file is written.

import { updateJsonFile, withLock } from "@pi-lean/core/settings";

export interface Change {
	path: string;
	/** Reads the file again, and returns the top-level keys to set. Throws if the file no longer allows the change. */
	readKeysToSet(): Record<string, unknown>;
	/** Saves anything that the change depends on, such as the user's consent. */
	beforeWrite?(): Promise<void>;
}

/** Writes atomically. pi's own writer empties the file first, so a full disk would lose the settings. */
export async function writeChange({ path, readKeysToSet, beforeWrite }: Change): Promise<void> {
	await beforeWrite?.();
	await withLock(path, `${path} is locked by another process`, () => updateJsonFile(path, readKeysToSet()));
}
