import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { hasErrorCode, messageOf } from "../text/index.ts";

/**
 * Runs `work` under the lock of `path`, or throws `whenTaken` if someone else holds it. pi locks its settings in
 * the same way: the lock is the folder `<path>.lock`, which expires ten seconds after its holder has ended.
 */
export async function withLock<T>(path: string, whenTaken: string, work: () => Promise<T>): Promise<T> {
	const { default: lockfile } = await import("proper-lockfile");
	await mkdir(dirname(path), { recursive: true });
	// By default a lock that someone has deleted throws from a timer, which would end pi.
	const release = await lockfile.lock(path, { realpath: false, onCompromised() {} }).catch((error: unknown) => {
		throw new Error(hasErrorCode(error, "ELOCKED") ? whenTaken : `${path} cannot be locked: ${messageOf(error)}`);
	});
	try {
		return await work();
	} finally {
		// The work is done, and a lock that cannot be removed expires by itself.
		await release().catch(() => {});
	}
}
