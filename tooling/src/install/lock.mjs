import { mkdirSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";

/** pi's lock is the folder `<file>.lock`. It expires when its holder has not touched it for this long. */
const LOCK_EXPIRES_MS = 10_000;
const LOCK_RETRY_MS = 50;

/**
 * Waits for the lock and takes it. Returns the folder, which is deleted to release the lock.
 * @param {string} file
 */
export function lock(file) {
	const folder = `${file}.lock`;
	mkdirSync(dirname(file), { recursive: true });
	const deadline = Date.now() + 2 * LOCK_EXPIRES_MS;
	// A recursive `mkdirSync` returns undefined if the folder exists already, so only one program gets past this.
	while (!mkdirSync(folder, { recursive: true })) {
		if (Date.now() > deadline) throw new Error("another program is writing it. Try again");
		const touchedAt = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
		if (Date.now() - touchedAt > LOCK_EXPIRES_MS) rmSync(folder, { recursive: true, force: true });
		// Waiting on a value that nobody changes is a sleep that needs no `await`.
		else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK_RETRY_MS);
	}
	return folder;
}
