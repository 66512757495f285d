// Six tasks in Luxon, a library for dates and times (MIT), which has 24 source files of up to 2,500 lines.
import type { Series } from "../series.ts";

const DATETIME = "src/datetime.js";
const INTERVAL = "src/interval.js";

const TESTS = `import assert from "node:assert/strict";
import { test } from "node:test";
import { DateTime, Duration } from "../src/luxon.js";

test("adds days to a date", () => {
  assert.equal(DateTime.utc(2024, 3, 1).plus({ days: 2 }).toISODate(), "2024-03-03");
});

test("converts a duration to another unit", () => {
  assert.equal(Duration.fromObject({ hours: 2 }).as("minutes"), 120);
});
`;

export default {
	package: { spec: "luxon@3.5.0", remove: ["build"] },
	files: {
		"package.json": `${JSON.stringify({ name: "luxon", private: true, type: "module", main: "src/luxon.js", scripts: { test: "node --test" } }, null, 2)}\n`,
		"test/basics.test.js": TESTS,
	},
	checkPrelude: `
		const { DateTime, Duration, Interval } = await import(process.cwd() + "/src/luxon.js");
		const utc = (text) => DateTime.fromISO(text, { zone: "utc" });
		const between = (start, end) => Interval.fromDateTimes(utc(start), utc(end));`,
	tasks: [
		{
			prompt:
				"Billing found that January 31, 2024 plus one month gives March 2 instead of February 29. Please fix it and add a regression test. `npm test` runs the tests.",
			faults: [
				{
					file: DATETIME,
					original: "Math.min(inst.c.day, daysInMonth(year, month)) +",
					faulty: "Math.min(inst.c.day, daysInMonth(year, inst.c.month)) +",
				},
			],
			checks: [
				{
					name: "adding months stops at the end of the month",
					script: `assert.equal(utc("2024-01-31").plus({ months: 1 }).toISODate(), "2024-02-29");
						assert.equal(utc("2024-05-31").minus({ quarters: 1 }).toISODate(), "2024-02-29");`,
				},
				{
					name: "days are added after the months",
					script: `assert.equal(utc("2023-01-31").plus({ months: 1, days: 1 }).toISODate(), "2023-03-01");`,
				},
			],
		},
		{
			prompt:
				'Two parsing reports came in. `DateTime.fromFormat("12:15 AM", "h:mm a")` comes out as a quarter past noon. And `Duration.fromISO("PT-1.5S")` is -500 ms, where it should be -1500. Fix both, with tests.',
			faults: [
				{
					file: "src/impl/tokenParser.js",
					original: "    } else if (matches.h === 12 && matches.a === 0) {\n      matches.h = 0;\n",
					faulty: "",
				},
				{
					file: "src/impl/regexParser.js",
					original: 'secondStr && secondStr[0] === "-";',
					faulty: 'secondStr && secondStr === "-0";',
				},
			],
			checks: [
				{
					name: "12 AM is midnight, and 12 PM is noon",
					script: `const hourOf = (text) => DateTime.fromFormat(text, "h:mm a", { locale: "en-US" }).hour;
						assert.deepEqual(["12:15 AM", "12:15 PM", "1:00 PM"].map(hourOf), [0, 12, 13]);`,
				},
				{
					name: "a fraction of negative seconds is negative",
					script: `const millisOf = (text) => Duration.fromISO(text).toMillis();
						assert.deepEqual(["PT-1.5S", "PT-0.5S", "-PT1.5S", "PT1.5S"].map(millisOf), [-1500, -500, -1500, 1500]);`,
				},
			],
		},
		{
			prompt:
				"Our calendar merges bookings with `Interval.merge`. Back-to-back bookings (9-10 and 10-11) stay separate, though the docs promise a minimal set. Also, a long booking gets shortened when a short one lies inside it. Can you look into it?",
			faults: [
				{
					file: INTERVAL,
					original: "current.overlaps(item) || current.abutsStart(item)",
					faulty: "current.overlaps(item) || current.abutsEnd(item)",
				},
				{
					file: INTERVAL,
					original: "e = this.e > other.e ? this.e : other.e;",
					faulty: "e = this.s > other.s ? this.e : other.e;",
				},
			],
			checks: [
				{
					name: "adjacent intervals are merged",
					script: `const merged = Interval.merge([between("2024-01-02", "2024-01-03"), between("2024-01-01", "2024-01-02")]);
						assert.deepEqual(merged.map((each) => each.toISODate()), ["2024-01-01/2024-01-03"]);`,
				},
				{
					name: "a union with an inner interval is the outer one",
					script: `const outer = between("2024-01-01", "2024-01-09");
						const inner = between("2024-01-02", "2024-01-03");
						for (const union of [outer.union(inner), inner.union(outer), ...Interval.merge([outer, inner])]) assert.ok(union.equals(outer));`,
				},
			],
		},
		{
			prompt:
				"Please add `Duration#rescale()`. It should return an equal duration in the largest units that fit, without the units that are zero, so 90,000 milliseconds become `{ minutes: 1, seconds: 30 }`. Follow the conventions of the other methods, including for invalid durations, and test it.",
			faults: [
				{
					file: "src/duration.js",
					original: /(?<=\n) {2}\/\*\*\n(?: {3}\*.*\n)+ {2}rescale\(\) \{[\s\S]*?\n {2}\}\n\n/,
					faulty: "",
				},
				{
					file: "src/duration.js",
					original: /\/\/ Remove all properties with a value of 0.*\nfunction removeZeroes[\s\S]*?\n\}\n\n/,
					faulty: "",
				},
			],
			checks: [
				{
					name: "rescale uses the largest units",
					script: `assert.deepEqual(Duration.fromMillis(90000).rescale().toObject(), { minutes: 1, seconds: 30 });
						assert.deepEqual(Duration.fromObject({ hours: 2, minutes: -60 }).rescale().toObject(), { hours: 1 });`,
				},
				{
					name: "rescale keeps the locale, and leaves an invalid duration invalid",
					script: `assert.equal(Duration.fromMillis(1000, { locale: "fr" }).rescale().locale, "fr");
						assert.equal(Duration.invalid("because").rescale().isValid, false);`,
				},
			],
		},
		{
			prompt:
				"Bug report: \"At 23:00, `toRelativeCalendar()` for 01:00 the next morning says 'today'. I expected 'tomorrow'.\" Please reproduce it in a test first, then fix it.",
			faults: [
				{
					file: DATETIME,
					original: "return end.startOf(unit).diff(start.startOf(unit), unit).get(unit);",
					faulty: "return end.startOf(unit).diff(start, unit).get(unit);",
				},
			],
			checks: [
				{
					name: "the next calendar day is tomorrow",
					script: `assert.equal(utc("2024-03-11T01:00").toRelativeCalendar({ base: utc("2024-03-10T23:00"), locale: "en" }), "tomorrow");`,
				},
				{
					name: "the next calendar month is next month",
					script: `assert.equal(utc("2024-04-02").toRelativeCalendar({ base: utc("2024-03-30"), locale: "en" }), "next month");`,
				},
			],
		},
		{
			prompt:
				'Last one. The weekly report for US customers uses `startOf("week", { useLocaleWeeks: true })` and `endOf` with the same option, in en-US, where weeks start on Sunday. For Wednesday 2024-03-13 it should cover March 10 to 16, and both ends are wrong. Fix it and make sure the whole suite still passes.',
			faults: [
				{
					file: DATETIME,
					original:
						"        const { weekday } = this;\n        if (weekday < startOfWeek) {\n          o.weekNumber = this.weekNumber - 1;\n        }\n",
					faulty: "",
				},
				{
					file: DATETIME,
					original: "          .startOf(unit, opts)\n          .minus(1)",
					faulty: "          .startOf(unit)\n          .minus(1)",
				},
			],
			checks: [
				{
					name: "a locale's week starts on or before the day",
					script: `const startOf = (text) => utc(text).setLocale("en-US").startOf("week", { useLocaleWeeks: true }).toISODate();
						assert.deepEqual(["2024-03-13", "2024-03-10", "2025-01-01"].map(startOf), ["2024-03-10", "2024-03-10", "2024-12-29"]);`,
				},
				{
					name: "a locale's week ends on its last day, and an ISO week on Sunday",
					script: `const day = utc("2024-03-13").setLocale("en-US");
						assert.equal(day.endOf("week", { useLocaleWeeks: true }).toISODate(), "2024-03-16");
						assert.equal(day.endOf("week").toISODate(), "2024-03-17");`,
				},
			],
		},
	],
} satisfies Series;
