// What a token in every request costs in a month, at the user's own rate of requests and prices.
import { localDay } from "@pi-lean/core/text";
import type { CostReport } from "./build-cost-report.ts";

export const MONTH_DAYS = 30;

/** Takes the last month's bill. A shorter history is scaled up to a month. Undefined if there was no request. */
export function monthlyRate({ days, time, total, standingTokenCost }: CostReport) {
	const [first] = days;
	if (!first || total.requests === 0) return undefined;
	const months = (localDay(time) - first.day + 1) / MONTH_DAYS;
	return { requests: Math.round(total.requests / months), dollarsPerToken: standingTokenCost / months };
}
