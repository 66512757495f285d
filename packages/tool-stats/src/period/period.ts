// The days that a report covers, from the words that people use for them.
import { DAY_MS, dateOf } from "@pi-lean/core/text";
import { type CalendarUnit, firstDayOf } from "./calendar.ts";

export const DEFAULT_DAYS = 30;
export const MAX_DAYS = 100_000;

/** Both ends are included. */
export interface DayRange {
	firstDay: number;
	lastDay: number;
	label: string;
}

export interface Period extends DayRange {
	/** The period to compare with. */
	previous?: DayRange;
}

export const PERIOD_FORMS =
	"a number of days, today, yesterday, week, month, last-week, last-month, 2026-12 or 2026-12-24";

const RELATIVE = new Map<string, [unit: CalendarUnit, offset: number, label: string]>([
	["today", ["day", 0, "today"]],
	["yesterday", ["day", -1, "yesterday"]],
	["week", ["week", 0, "this week"]],
	["this-week", ["week", 0, "this week"]],
	["last-week", ["week", -1, "last week"]],
	["month", ["month", 0, "this month"]],
	["this-month", ["month", 0, "this month"]],
	["last-month", ["month", -1, "last month"]],
]);

export const isDayCount = (typed: string): boolean =>
	/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= MAX_DAYS;

/** A number of days always includes today. */
export const describeDays = (days: number): string => (days === 1 ? "today" : `last ${days} days`);

export const describeDates = ({ firstDay, lastDay }: Omit<DayRange, "label">): string =>
	firstDay === lastDay ? dateOf(firstDay) : `${dateOf(firstDay)} to ${dateOf(lastDay)}`;

function daysFrom(firstDay: number, lastDay: number, label: string): Period {
	const length = lastDay - firstDay + 1;
	const before = length === 1 ? "the day before" : `the ${length} days before`;
	return { firstDay, lastDay, label, previous: { firstDay: firstDay - length, lastDay: firstDay - 1, label: before } };
}

export const lastDays = (days: number, today: number): Period => daysFrom(today - days + 1, today, describeDays(days));

/** A week or a month that is still running is compared with as many days of the one before. */
function calendarPeriod(unit: CalendarUnit, firstDay: number, today: number, label: string): Period {
	const end = firstDayOf(unit, firstDay, 1) - 1;
	const previous = { firstDay: firstDayOf(unit, firstDay, -1), lastDay: firstDay - 1, label: `the ${unit} before` };
	if (end <= today) return { firstDay, lastDay: end, label, previous };
	const lastDay = Math.min(previous.lastDay, previous.firstDay + today - firstDay);
	const sameDays = { ...previous, lastDay, label: `the same days of last ${unit}` };
	return { firstDay, lastDay: today, label, previous: sameDays };
}

/** Undefined if the word names no period. */
export function periodNamed(word: string, today: number): Period | undefined {
	if (isDayCount(word)) return lastDays(Number(word), today);
	const relative = RELATIVE.get(word.toLowerCase());
	if (relative) {
		const [unit, offset, label] = relative;
		return calendarPeriod(unit, firstDayOf(unit, today, offset), today, label);
	}
	const unit = /^\d{4}-\d\d$/.test(word) ? "month" : "day";
	const date = unit === "month" ? `${word}-01` : word;
	const day = /^\d{4}-\d\d-\d\d$/.test(date) ? Date.parse(date) / DAY_MS : Number.NaN;
	// `Date.parse` takes 30 February for a day in March.
	return Number.isNaN(day) || dateOf(day) !== date ? undefined : calendarPeriod(unit, day, today, word);
}

/** `since` is the start of the period that it names, and `until` the end. Throws for words that make no period. */
export function periodFrom({ name, since, until }: Partial<Record<"name" | "since" | "until", string>>, today: number) {
	function named(word: string): Period {
		const period = periodNamed(word, today);
		if (!period) throw new Error(`"${word}" is not a period. Give ${PERIOD_FORMS}`);
		return period;
	}
	function between(): Period {
		if (name !== undefined) throw new Error(`Give either "${name}", or --since and --until`);
		const lastDay = until === undefined ? today : named(until).lastDay;
		if (since === undefined) return { firstDay: 0, lastDay, label: `until ${dateOf(lastDay)}` };
		const { firstDay } = named(since);
		// A start in the future gets its own error below.
		if (firstDay > lastDay && until !== undefined && firstDay <= today) throw new Error("--since is after --until");
		return daysFrom(firstDay, lastDay, describeDates({ firstDay, lastDay }));
	}
	const period = since === undefined && until === undefined ? named(name ?? `${DEFAULT_DAYS}`) : between();
	if (period.firstDay > today) throw new Error(`${dateOf(period.firstDay)} is in the future`);
	return period;
}
