// Time limits count processor time. On a busy machine the wall clock runs on while a thread waits for a processor, and
// an ordinary file must not be refused for that.

/** A limit is also reached when the wall clock shows this many times the limit, whatever the processor time. */
const MAX_WALL_CLOCK_FACTOR = 10;

/** Returns a test for whether the thread, or the whole process, has since used `ms` of processor time. */
export function startStopwatch(of: "thread" | "process"): (ms: number) => boolean {
	// Some runtimes lack `threadCpuUsage`.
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
