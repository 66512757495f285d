import { type ConfigSpec, setting } from "@pi-lean/core/settings";
import * as z from "zod/mini";
import { CALENDAR_UNITS } from "../../period/calendar.ts";

export const CAP_PERIODS = ["session", ...CALENDAR_UNITS] as const;
export type CapPeriod = (typeof CAP_PERIODS)[number];

const BUDGET_FORM = `a table of dollars for ${CAP_PERIODS.join(", ")}, such as {"day": 20}`;
const Dollars = z.optional(z.number(BUDGET_FORM).check(z.minimum(0, BUDGET_FORM)));
const Budget = z.strictObject({ session: Dollars, day: Dollars, week: Dollars, month: Dollars }, BUDGET_FORM);
export type Budget = z.infer<typeof Budget>;

const Config = z.object({
	budget: setting(Budget, {}, "Caps in dollars, by period, such as day=20, month=300."),
	projectBudgets: setting(
		z.record(z.string(), Budget, "a table that gives each project's folder a budget"),
		{},
		"Caps on single projects. /tool-stats budget 10 --project sets one.",
	),
	countSubscriptions: setting(z.boolean("true or false"), false, "Caps also count list prices under a subscription."),
});
export type Config = z.infer<typeof Config>;

export const CONFIG: ConfigSpec<Config> = {
	packageName: "pi-tool-stats",
	schema: Config,
	defaults: { budget: {}, projectBudgets: {}, countSubscriptions: false },
	// Whether a project's `wanted` value only tightens the user's, and so needs no consent.
	projectRules: {
		budget: (wanted, usersValue) =>
			CAP_PERIODS.every((period) => (wanted[period] ?? 0) <= (usersValue[period] ?? Number.POSITIVE_INFINITY)),
		projectBudgets: () => false,
		countSubscriptions: (wanted, usersValue) => wanted || !usersValue,
	},
};
