// pi's clock in a relayed run. A player takes minutes where a model takes seconds, and those must not count as pauses:
// the cache would expire, and pi-smart-reader would fold as if it had.

/** How long every reply seems to take. */
const REPLY_MS = 10_000;

/** Replaces `Date` in this process. Returns a function that waits for a player, and then resets the clock. */
export function installClock(): <T>(waiting: Promise<T>) => Promise<T> {
	const realNow = Date.now;
	let offsetMs = 0;
	const now = () => realNow() + offsetMs;
	globalThis.Date = new Proxy(Date, {
		construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
		get: (target, property) => (property === "now" ? now : Reflect.get(target, property)),
	});
	return async (waiting) => {
		const startedAt = realNow();
		const value = await waiting;
		offsetMs += REPLY_MS - (realNow() - startedAt);
		return value;
	};
}
