// The report's sentences, for the screen and for the formats that people read.
import { describeSaving, isNothing, SAVED_MEANS } from "@pi-lean/core/cost/ledger";
import { formatCount, formatDollars, shortCount, sum } from "@pi-lean/core/text";
import { describeWindow } from "../../billing/describe-plan.ts";
import { describeBulkRead } from "../../screen/describe-bulk-read.ts";
import type { Sums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { folderName } from "./page.ts";

export const METHOD = "The total is what pi recorded. Its division into causes is an estimate.";

export const counted = (count: number, noun: string): string =>
	`${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export const present = (sentences: (string | false | undefined)[]): string[] =>
	sentences.flatMap((sentence) => sentence || []);

export const describeScope = ({ query: { period, project, model } }: CostReport): string =>
	present([period.label, project && `project ${folderName(project)}`, model && `model ${model}`]).join(" · ");

export const describeEmpty = ({ query }: CostReport): string =>
	`pi's session files record no request in this period${query.project || query.model ? " for that project or model" : ""}.`;

export const describeSpent = ({ cost, tokens, requests }: Sums): string =>
	`${cost > 0 ? `${formatDollars(cost)} · ` : ""}${shortCount(tokens)} tokens · ${counted(requests, "request")}`;

export function describeSessions({ conversations }: CostReport): string {
	const subAgents = sum(conversations.map(({ subAgents }) => subAgents.length));
	return present([counted(conversations.length, "session"), subAgents > 0 && counted(subAgents, "sub-agent")]).join(
		", ",
	);
}

export const describeTotal = (report: CostReport): string =>
	`Total: ${describeSpent(report.total)} · ${describeSessions(report)}`;

export function describeCharged({ total: { cost, subscriptionCost }, subscriptions }: CostReport): string | undefined {
	if (subscriptionCost === 0) return undefined;
	const covered = `${formatDollars(subscriptionCost)} is list prices under a subscription (${subscriptions.join(", ")})`;
	return `${formatDollars(Math.max(0, cost - subscriptionCost))} was charged. ${covered}.`;
}

export function describeChange({ total, previousTotal, query }: CostReport): string | undefined {
	const label = query.period.previous?.label;
	if (!label) return undefined;
	const key = total.cost > 0 || previousTotal.cost > 0 ? "cost" : "tokens";
	if (previousTotal[key] === 0) return `Nothing was spent in ${label}.`;
	const before = key === "cost" ? formatDollars(previousTotal.cost) : `${shortCount(previousTotal.tokens)} tokens`;
	const percent = Math.round(100 * (total[key] / previousTotal[key] - 1));
	if (percent === 0) return `About the same as ${label} (${before}).`;
	return `${formatCount(Math.abs(percent))}% ${percent > 0 ? "more" : "less"} than ${label} (${before}).`;
}

export const describeSavings = ({ total, bulkRead }: CostReport): string[] =>
	present([
		!isNothing(total.saved) && `pi-lean ${describeSaving(total.saved)} (${SAVED_MEANS}).`,
		describeBulkRead(bulkRead),
	]);

export const describeUnpriced = ({ total }: CostReport): string | undefined =>
	total.unpricedTokens > 0 ? `${shortCount(total.unpricedTokens)} tokens went to models with no price.` : undefined;

export const describePlans = ({ plans, time }: CostReport): string[] =>
	plans.flatMap((usage) => usage.windows.map((window) => describeWindow(window, usage, time)));

export const describeSkipped = ({ skippedLines, skippedFiles, problems }: CostReport): string[] =>
	present([
		...problems,
		skippedLines > 0 && `Skipped ${counted(skippedLines, "line")}: cut off, or not understood.`,
		skippedFiles.length > 0 &&
			`Skipped ${counted(skippedFiles.length, "file")}${skippedFiles.length > 1 ? ", such as" : ":"} ${skippedFiles[0]}`,
	]);
