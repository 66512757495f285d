// The time by which a relayed run's cache is priced. A player takes minutes where a model takes seconds, and those
// minutes must not count as pauses in which the cache expires.
//
// pi's own clock is left alone, since pi's process compares that clock with its threads' clocks and with files' times.
// The packages count a pause from the end of the last reply, so they do not see the player's time either.

/** How long every reply seems to take. */
const REPLY_MS = 10_000;

export interface Clock {
	now(): number;
	/** Waits for a player, and counts the wait as the time of one reply. */
	waitForPlayer<T>(waiting: Promise<T>): Promise<T>;
}

export function createClock(): Clock {
	let offsetMs = 0;
	return {
		now: () => Date.now() + offsetMs,
		async waitForPlayer(waiting) {
			const startedAt = Date.now();
			const value = await waiting;
			offsetMs += REPLY_MS - (Date.now() - startedAt);
			return value;
		},
	};
}
