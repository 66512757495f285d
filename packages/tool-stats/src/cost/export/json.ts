import { dateOf } from "@pi-lean/core/text";
import type { DayRange } from "../../period/period.ts";
import { chargedOf, type Sums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import type { SessionRow } from "../summary/conversations.ts";
import { sessionTitle, timeRows } from "../view/rows.ts";

const datesOf = ({ firstDay, lastDay }: DayRange) => ({ since: dateOf(firstDay), until: dateOf(lastDay) });
const isoTime = (time: number): string => new Date(time).toISOString();

const figuresOf = ({ cost, tokens, requests, unpricedTokens, saved, subscriptionCost }: Sums) => ({
	cost,
	charged: chargedOf({ cost, subscriptionCost }),
	subscriptionCost,
	tokens,
	requests,
	unpricedTokens,
	saved: saved.cost,
	savedTokens: Math.round(saved.tokens),
});

const named = (row: Sums & { name: string }) => ({ name: row.name, ...figuresOf(row) });

export function costAsJson(report: CostReport, withPrompts: boolean): object {
	const { saved, turns, turnsCost } = report.bulkRead;
	const { period } = report.query;
	const { unit, rows: groups } = timeRows(report);
	const sessionOf = (row: SessionRow) => ({
		name: sessionTitle(row, withPrompts),
		...figuresOf(row),
		id: row.header.id,
		project: row.project,
		cwd: row.header.cwd,
		path: row.path,
		lastDay: dateOf(row.lastDay),
	});
	const { cost: total, ...figures } = figuresOf(report.total);
	return {
		total,
		...figures,
		...datesOf(period),
		previous: period.previous && { ...datesOf(period.previous), ...figuresOf(report.previousTotal) },
		groupedBy: unit,
		groups: groups.map(named),
		days: report.days.map((row) => ({ name: dateOf(row.day), ...figuresOf(row) })),
		projects: report.projects.map(named),
		sessions: report.conversations.flatMap(({ session, subAgents, cost }) => [
			{ ...sessionOf(session), costWithSubAgents: cost },
			...subAgents.map((each) => ({ ...sessionOf(each), parent: session.header.id })),
		]),
		models: report.models.map(named),
		causes: report.causes.map(({ name, cost, tokens, group, detail }) => ({
			name,
			cost,
			tokens: Math.round(tokens),
			group,
			detail,
		})),
		reasoning: report.reasoning.map(({ name, cost, tokens, requests }) => ({
			level: name,
			cost,
			tokens: Math.round(tokens),
			requests,
		})),
		bulkRead: { saved: saved.cost, turns, turnsCost: turnsCost.cost },
		advice: report.advice.map(({ cost, text, action, firstStep }) => ({ cost, text, action, firstStep })),
		plans: report.plans.map(({ plan, seenAt, windows }) => ({
			plan,
			seenAt: isoTime(seenAt),
			windows: windows.map(({ minutes, usedPercent, resetsAt }) => ({
				minutes,
				usedPercent,
				resetsAt: resetsAt && isoTime(resetsAt),
			})),
		})),
		subscriptions: report.subscriptions,
		skippedLines: report.skippedLines,
		skippedFiles: report.skippedFiles,
		problems: report.problems,
	};
}
