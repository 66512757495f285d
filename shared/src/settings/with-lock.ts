import { hasErrorCode, messageOf } from "../text/index.ts";

/**
 * Runs `work` under the lock of `path`, or throws `whenTaken` if someone else holds it. It is the kind of lock that pi
 * takes on its settings: the folder `<path>.lock`, which lapses ten seconds after its holder has ended.
 */
export async function withLock<T>(path: string, whenTaken: string, work: () => Promise<T>): Promise<T> {
	const { default: lockfile } = await import("proper-lockfile");
	// By default a lock that someone has deleted throws from a timer, which would end pi.
	const release = await lockfile.lock(path, { realpath: false, onCompromised() {} }).catch((error: unknown) => {
		throw new Error(hasErrorCode(error, "ELOCKED") ? whenTaken : `${path} cannot be locked: ${messageOf(error)}`);
	});
	try {
		return await work();
	} finally {
		// A lock that cannot be removed lapses, and the work is done.
		await release().catch(() => {});
	}
}
