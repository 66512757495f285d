export const MINUTE_MS = 60_000;
export const DAY_MS = 86_400_000;

/** Days since 1970, by the local calendar. */
export const localDay = (time: number): number =>
	Math.floor((time - new Date(time).getTimezoneOffset() * MINUTE_MS) / DAY_MS);

/** A day from `localDay` as a date, such as 2026-12-31. */
export const dateOf = (day: number): string => new Date(day * DAY_MS).toISOString().split("T", 1).join("");

export const daysAgo = (time: number): number => localDay(Date.now()) - localDay(time);

/** Reads epoch milliseconds or an ISO 8601 string as epoch milliseconds. Returns undefined for any other value. */
export const timeIn = (value: unknown): number | undefined =>
	((typeof value === "string" || typeof value === "number") && new Date(value).getTime()) || undefined;
