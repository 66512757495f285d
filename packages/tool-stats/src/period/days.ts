// A period that is given as a number of days, today included.

export const DEFAULT_DAYS = 30;
const MAX_DAYS = 100_000;

export const isDayCount = (typed: string): boolean =>
	/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= MAX_DAYS;

/** Throws if what was typed is not a number of days. `usage` is added to that error. */
export function daysIn(typed: string | undefined, usage = ""): number {
	if (!typed) return DEFAULT_DAYS;
	if (isDayCount(typed)) return Number(typed);
	throw new Error(`"${typed}" is not a whole number of days from 1 to ${MAX_DAYS}. ${usage}`.trimEnd());
}

export const describeDays = (days: number): string => (days === 1 ? "today" : `last ${days} days`);
