// Extensions import this file at start-up, so it must not import the parsers.

/** Each function ends its owner's workers, unless they are busy. */
export const idleWorkerStoppers = new Set<() => void>();

/** For pi's `session_shutdown` event. The next job, if one comes, starts a new worker. */
export function stopIdleWorkers(): void {
	for (const stop of idleWorkerStoppers) stop();
}
