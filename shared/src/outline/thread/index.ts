// All that an extension needs of the parsers' threads at start-up, which must not load the parsers.

/** Each ends its queue's worker, unless that has a job. */
export const idleWorkerStoppers = new Set<() => void>();

/** For pi's `session_shutdown` event. The next job, if one comes, starts a new worker. */
export function stopIdleWorkers(): void {
	for (const stop of idleWorkerStoppers) stop();
}
