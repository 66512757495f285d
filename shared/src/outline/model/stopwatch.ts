// Time limits go by the work done. On a busy machine the clock runs on while a thread waits for a processor, and an
// ordinary file must not be refused for that.

/** However little was computed, a limit is reached once the clock shows this many times as much. */
const MAX_WALL_CLOCK_FACTOR = 10;

/** Starts now, and returns what tells whether `ms` have been used up, by the calling thread or by the whole process. */
export function startStopwatch(of: "thread" | "process"): (ms: number) => boolean {
	// Not every runtime counts by thread.
	const usage = (of === "thread" && process.threadCpuUsage) || process.cpuUsage;
	const startedAt = performance.now();
	const usageBefore = usage();
	return (ms) => {
		const elapsed = performance.now() - startedAt;
		if (elapsed <= ms) return false;
		const { user, system } = usage(usageBefore);
		return (user + system) / 1000 > ms || elapsed > MAX_WALL_CLOCK_FACTOR * ms;
	};
}
