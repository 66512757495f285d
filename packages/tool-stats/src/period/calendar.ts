// Local days, weeks and months. A day is a number from `localDay`: the days since 1970-01-01 on the local calendar. The
// time zone is thus already applied, so its date is read with `Date`'s UTC methods.
import { DAY_MS, dateOf } from "@pi-lean/core/text";

export const CALENDAR_UNITS = ["day", "week", "month"] as const;
export type CalendarUnit = (typeof CALENDAR_UNITS)[number];

const DAYS_IN_WEEK = 7;
const MONDAY = 1;

const asUtc = (day: number): Date => new Date(day * DAY_MS);

/** Such as 12-31. */
export const shortDateOf = (day: number): string => dateOf(day).slice("2026-".length);

export const weekdayOf = (day: number): string =>
	asUtc(day).toLocaleDateString("en-US", { weekday: "short", timeZone: "UTC" });

/** The local time of day, such as 14:30. */
export const clockTime = (time: number): string => new Date(time).toTimeString().slice(0, "00:00".length);

/** Epoch milliseconds of the local midnight at which the day starts. */
export function startOfDay(day: number): number {
	const date = asUtc(day);
	return new Date(date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()).getTime();
}

/** The first day of the unit that holds `day`, or of the one that is `offset` units later. A week starts on Monday. */
export function firstDayOf(unit: CalendarUnit, day: number, offset = 0): number {
	const date = asUtc(day);
	if (unit === "day") return day + offset;
	if (unit === "month") return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + offset, 1) / DAY_MS;
	return day - ((date.getUTCDay() - MONDAY + DAYS_IN_WEEK) % DAYS_IN_WEEK) + offset * DAYS_IN_WEEK;
}
