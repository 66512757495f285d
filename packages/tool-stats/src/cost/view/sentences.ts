// The report's sentences, for the screen and for the formats that people read.

import { describeSkipped } from "@pi-lean/core/recordings";
import { formatCount, formatDollars, pluralWithCommas, printable, shortCount, sum } from "@pi-lean/core/text";
import { compact } from "es-toolkit";
import { describeWindow } from "../../billing/describe-plan.ts";
import { chargedOf, type Sums } from "../scan/sums.ts";
import type { Advice } from "../summary/advise.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { folderName } from "./rows.ts";

export const METHOD = "The total is what pi recorded. Its division into causes is an estimate.";

export const actionsOf = ({ firstStep, action }: Advice): string[] => compact([firstStep, action]);

/** The period, project and model that the report is about, safe to print. */
export const describeScope = ({ query: { period, project, model } }: CostReport): string =>
	printable(
		compact([period.label, project && `project ${folderName(project)}`, model && `model ${model}`]).join(" · "),
	);

export const describeSpent = ({ cost, tokens, requests }: Sums): string =>
	`${cost > 0 ? `${formatDollars(cost)} · ` : ""}${shortCount(tokens)} tokens · ${pluralWithCommas(requests, "request")}`;

function describeChange({ total, previousTotal, query }: CostReport): string | undefined {
	const label = query.period.previous?.label;
	if (!label) return undefined;
	const key = total.cost > 0 || previousTotal.cost > 0 ? "cost" : "tokens";
	if (previousTotal[key] === 0) return `Nothing was spent in ${label}.`;
	const before = key === "cost" ? formatDollars(previousTotal.cost) : `${shortCount(previousTotal.tokens)} tokens`;
	const percent = Math.round(100 * (total[key] / previousTotal[key] - 1));
	if (percent === 0) return `About the same as ${label} (${before}).`;
	return `${formatCount(Math.abs(percent))}% ${percent > 0 ? "more" : "less"} than ${label} (${before}).`;
}

/** A sentence that does not apply to the report is false or undefined. */
export function sentencesOf(report: CostReport) {
	const { query, total, conversations } = report;
	const subAgents = sum(conversations.map(({ subAgents }) => subAgents.length));
	const sessions =
		pluralWithCommas(conversations.length, "session") +
		(subAgents ? `, ${pluralWithCommas(subAgents, "sub-agent")}` : "");
	const covered = `${formatDollars(total.subscriptionCost)} is list prices under a subscription (${report.subscriptions.join(", ")})`;
	return {
		empty: `pi's session files record no request in this period${query.project || query.model ? " for that project or model" : ""}.`,
		sessions,
		total: `Total: ${describeSpent(total)} · ${sessions}`,
		charged: total.subscriptionCost > 0 && `${formatDollars(chargedOf(total))} was charged. ${covered}.`,
		change: describeChange(report),
		unpriced: total.unpricedTokens > 0 && `${shortCount(total.unpricedTokens)} tokens went to models with no price.`,
		plans: report.plans.flatMap((usage) => usage.windows.map((window) => describeWindow(window, usage, report.time))),
		warnings: [...report.problems, ...describeSkipped(report)],
	};
}
