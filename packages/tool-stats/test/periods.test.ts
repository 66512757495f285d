// The words for a period, and the period that it is compared with.
import { DAY_MS } from "@pi-lean/core/text";
import { expect, test } from "vitest";
import { readCostArguments, splitWords } from "../src/cost/read-arguments.ts";
import { describeDates, periodFrom } from "../src/period/period.ts";

const dayOf = (date) => Date.parse(date) / DAY_MS;
/** A Wednesday, and the last day of a month that follows a shorter one. */
const TODAY = dayOf("2027-03-31");

test.for([
	[{}, "2027-03-02 to 2027-03-31", "2027-01-31 to 2027-03-01"],
	[{ name: "today" }, "2027-03-31", "2027-03-30"],
	[{ name: "Yesterday" }, "2027-03-30", "2027-03-29"],
	[{ name: "week" }, "2027-03-29 to 2027-03-31", "2027-03-22 to 2027-03-24"],
	[{ name: "last-week" }, "2027-03-22 to 2027-03-28", "2027-03-15 to 2027-03-21"],
	[{ name: "month" }, "2027-03-01 to 2027-03-31", "2027-02-01 to 2027-02-28"],
	[{ name: "2027-01" }, "2027-01-01 to 2027-01-31", "2026-12-01 to 2026-12-31"],
	[{ name: "2024-02-29" }, "2024-02-29", "2024-02-28"],
	[{ since: "2027-03-29" }, "2027-03-29 to 2027-03-31", "2027-03-26 to 2027-03-28"],
	[{ since: "2027-01", until: "2027-01" }, "2027-01-01 to 2027-01-31", "2026-12-01 to 2026-12-31"],
	[{ until: "yesterday" }, "1970-01-01 to 2027-03-30", undefined],
])("%j is %s, after %s", ([words, dates, before]) => {
	const period = periodFrom(words, TODAY);
	expect([describeDates(period), period.previous && describeDates(period.previous)]).toEqual([dates, before]);
});

test("a running month is compared with no more days than the last one had", () => {
	const datesOn = (date) => describeDates(periodFrom({ name: "month" }, dayOf(date)).previous);
	expect(["2027-03-10", "2027-03-30"].map(datesOn)).toEqual(["2027-02-01 to 2027-02-10", "2027-02-01 to 2027-02-28"]);
});

test.for([
	["2026-13", '"2026-13" is not a period'],
	["9999-01", "is in the future"],
	["--since today --until yesterday", "--since is after --until"],
	["week --since yesterday", "Give either"],
	["--by year", "--by takes day, week, month"],
	["--format pdf", "--format takes html, md, csv, json"],
	["--output bill.pdf", "--format takes"],
	["--colour", "Unknown option '--colour'"],
	["--model", "--model"],
])("%s is refused", ([typed, error]) => {
	expect(() => readCostArguments(splitWords(typed), "/code")).toThrow(error);
});

test("--project takes a name or a path, and otherwise means the present project", () => {
	const read = (typed) => readCostArguments(splitWords(typed), "/code/shop").query;
	const typed = ["--project", "--project week", "--project last week", "--project blog", '--project "../my blog"'];
	expect(typed.map((each) => read(each).project)).toEqual([...Array(3).fill("/code/shop"), "blog", "/code/my blog"]);
	expect(read("--project last week").period.label).toBe("last week");
});
