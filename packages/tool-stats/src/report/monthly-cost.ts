// What a token in every request costs in a month, at the user's own rate of requests and prices.
import type { CostReport } from "../cost/summary/build-cost-report.ts";

export const MONTH_DAYS = 30;

export interface MonthlyRate {
	requests: number;
	/** Zero if no model had a price. */
	dollarsPerToken: number;
}

/** `cost` is the last month's. A shorter history stands for a whole one. Nothing without a request. */
export function monthlyRate({ days, today, total, standingTokenCost }: CostReport): MonthlyRate | undefined {
	const [first] = days;
	if (!first || total.requests === 0) return undefined;
	const months = (today - first.day + 1) / MONTH_DAYS;
	return { requests: Math.round(total.requests / months), dollarsPerToken: standingTokenCost / months };
}
