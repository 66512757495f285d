// Extensions import this file at start-up, so it must not import the parsers.

/** Each job queue adds a function here that ends its workers, unless one is busy. */
export const idleWorkerStoppers = new Set<() => void>();

/** For pi's `session_shutdown` event. The next job, if one comes, starts a new worker. */
export function stopIdleWorkers(): void {
	for (const stop of idleWorkerStoppers) stop();
}
