// Describes a plan's usage windows (see plan-usage.ts), for the footer, warnings and reports.
import { DAY_MS, localDay, MINUTE_MS } from "@pi-lean/core/text";
import { clockTime, shortDateOf, weekdayOf } from "../period/calendar.ts";
import { timeOfLimit } from "./pace.ts";
import type { PlanUsage, UsageWindow } from "./plan-usage.ts";

const HOUR_MINUTES = 60;
const DAY_MINUTES = 24 * HOUR_MINUTES;
/** A day further ahead than this is given as a date, since its weekday could be taken for a nearer day. */
const MAX_WEEKDAY_DAYS = 6;

/** In the largest unit that fits: 45m, 5h, 7d. */
function shortDuration(minutes: number): string {
	if (minutes >= DAY_MINUTES) return `${Math.round(minutes / DAY_MINUTES)}d`;
	return minutes >= HOUR_MINUTES ? `${Math.round(minutes / HOUR_MINUTES)}h` : `${Math.round(minutes)}m`;
}

const dayName = (time: number, now: number): string =>
	localDay(time) - localDay(now) <= MAX_WEEKDAY_DAYS ? weekdayOf(localDay(time)) : shortDateOf(localDay(time));

const longTime = (time: number, now: number): string =>
	localDay(time) === localDay(now) ? clockTime(time) : `${dayName(time, now)} ${clockTime(time)}`;

const shortTime = (time: number, now: number): string => (time - now < DAY_MS ? clockTime(time) : dayName(time, now));

function ageOf({ seenAt }: PlanUsage, now: number): string {
	const minutes = Math.floor((now - seenAt) / MINUTE_MS);
	return minutes < 1 ? "just now" : `${shortDuration(minutes)} ago`;
}

const usedOf = ({ usedPercent }: UsageWindow): string => `${Math.round(usedPercent)}%`;

/** When the limit will be reached. A forecast that lies in the past is dropped, since use has evidently slowed. */
function forecastOf(window: UsageWindow, { seenAt }: PlanUsage, now: number): number | undefined {
	const time = timeOfLimit(window, seenAt);
	return time !== undefined && time > now ? time : undefined;
}

/** Whether the window is used up, or will be before its reset. */
export const isAtRisk = (window: UsageWindow, usage: PlanUsage, now: number): boolean =>
	window.usedPercent >= 100 || forecastOf(window, usage, now) !== undefined;

export function describeWindow(window: UsageWindow, usage: PlanUsage, now: number): string {
	const reset = window.resetsAt === undefined ? "" : `, resets ${longTime(window.resetsAt, now)}`;
	const limitAt = forecastOf(window, usage, now);
	const forecast = limitAt === undefined ? "" : ` At this pace it runs out ${longTime(limitAt, now)}.`;
	return `${usage.plan} ${shortDuration(window.minutes)} limit: ${usedOf(window)} used${reset} (${ageOf(usage, now)}).${forecast}`;
}

/** Such as `5h 62%! till 14:30 · 7d 31% till Tue · 3m ago`, where the exclamation mark is for a window at risk. */
export function planFooter(usage: PlanUsage, now: number): string {
	const windows = usage.windows.map((window) => {
		const reset = window.resetsAt === undefined ? "" : ` till ${shortTime(window.resetsAt, now)}`;
		return `${shortDuration(window.minutes)} ${usedOf(window)}${isAtRisk(window, usage, now) ? "!" : ""}${reset}`;
	});
	return [...windows, ageOf(usage, now)].join(" · ");
}
