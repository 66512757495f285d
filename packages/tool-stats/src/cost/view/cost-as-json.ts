import type { Sums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { dateOf } from "./page.ts";

const figuresOf = ({ cost, tokens, requests, unpricedTokens, saved }: Sums) => ({
	cost,
	tokens,
	requests,
	unpricedTokens,
	saved: saved.cost,
	savedTokens: Math.round(saved.tokens),
});

export function costAsJson(report: CostReport): object {
	const { cost: total, ...figures } = figuresOf(report.total);
	return {
		total,
		...figures,
		days: report.days.map((row) => ({ name: dateOf(row.day), ...figuresOf(row) })),
		projects: report.projects.map((row) => ({ name: row.name, ...figuresOf(row) })),
		sessions: report.sessions.map((row) => ({
			name: row.name,
			...figuresOf(row),
			id: row.header.id,
			project: row.header.cwd,
			path: row.path,
			lastDay: dateOf(row.lastDay),
		})),
		models: report.models.map((row) => ({ name: row.name, ...figuresOf(row) })),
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
		bulkRead: {
			saved: report.bulkRead.saved.cost,
			turns: report.bulkRead.turns,
			turnsCost: report.bulkRead.turnsCost.cost,
		},
		advice: report.advice,
		subscriptions: report.subscriptions,
		skippedLines: report.skippedLines,
		skippedFiles: report.skippedFiles,
		problems: report.problems,
	};
}
