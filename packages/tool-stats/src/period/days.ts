// The days that a report covers.

export const DEFAULT_DAYS = 30;
const MAX_DAYS = 100_000;

/** `usage` ends the error, if what was typed is no number of days. */
export function daysIn(typed: string | undefined, usage = ""): number {
	if (!typed) return DEFAULT_DAYS;
	if (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= MAX_DAYS) return Number(typed);
	throw new Error(`"${typed}" is not a whole number of days from 1 to ${MAX_DAYS}. ${usage}`.trimEnd());
}

export const describeDays = (days: number): string => (days === 1 ? "today" : `last ${days} days`);
