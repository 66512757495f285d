// The bill of a period, by day, project, model, conversation and cause.

import type { BulkReadSaving } from "@pi-lean/core/cost/ledger";
import { readJsonLineAt } from "@pi-lean/core/disk";
import { firstWordsIn, nameIn } from "@pi-lean/core/recordings";
import { localDay, sum } from "@pi-lean/core/text";
import { createBillingGuesser, providerOf } from "../../billing/billing.ts";
import { type PlanUsage, readPlans } from "../../billing/plan-usage.ts";
import { startOfDay } from "../../period/calendar.ts";
import type { DayRange } from "../../period/period.ts";
import { createProjectFinder } from "../../projects/remember-worktrees.ts";
import { type BilledFile, type ScanOptions, scanSessions } from "../scan/scan-sessions.ts";
import {
	type Amount,
	addCause,
	addToTable,
	addToTopic,
	addUp,
	type CauseSum,
	costliestFirst,
	type DaySums,
	noSums,
	type Sums,
} from "../scan/sums.ts";
import { type Advice, advise } from "./advise.ts";
import { type Conversation, findConversations, groupIntoConversations, type SessionRow } from "./conversations.ts";
import { type CostQuery, matchesModel, projectFilter } from "./query.ts";

type NamedSums = Sums & { name: string };

/** All lists but the days have the costliest first. */
export interface CostReport {
	query: CostQuery;
	/** When the report was made. */
	time: number;
	total: Sums;
	/** The total of the period before, with the same project and model. */
	previousTotal: Sums;
	/** The days on which anything was spent, in order. */
	days: (Sums & { day: number })[];
	projects: NamedSums[];
	models: NamedSums[];
	conversations: Conversation[];
	causes: (CauseSum & { name: string })[];
	/** By thinking level. Costs and tokens are those of reasoning alone. */
	reasoning: NamedSums[];
	advice: Advice[];
	/** On models with prices. */
	bulkRead: BulkReadSaving;
	/** What one more token of tool declarations would have cost, over all the requests. */
	standingTokenCost: number;
	/** The providers with dollars that a subscription covered. */
	subscriptions: string[];
	/** The present use of the user's plans, whatever the period. */
	plans: PlanUsage[];
	skippedLines: number;
	skippedFiles: string[];
	problems: string[];
}

const rowsOf = <Row extends Amount>(table: Map<string, Row>) =>
	[...table].map(([name, row]) => ({ name, ...row })).sort(costliestFirst);

/** The title is read from the session each time, so that the cache need not hold it. */
function titleOf({ path, bill: { titleAt } }: BilledFile): string {
	try {
		const entry = titleAt && readJsonLineAt(path, titleAt);
		return nameIn(entry) || firstWordsIn(entry) || "(no prompt)";
	} catch {
		return "(deleted just now)";
	}
}

function bulkReadSavingIn(topics: DaySums["topics"]): BulkReadSaving {
	const { cost = 0, times = 0 } = topics.get("edits sent with their check") ?? {};
	const saved = { cost: topics.get("saved by pi-bulk-read")?.cost ?? 0, tokens: 0 };
	return { saved, turns: times, turnsCost: { cost, tokens: 0 } };
}

/** The figures that do not depend on which session spent what. */
function summarize(allSums: DaySums[]) {
	const days = new Map<number, Sums>();
	const models = new Map<string, Sums>();
	const reasoning = new Map<string, Sums>();
	const causes: DaySums["causes"] = new Map();
	const topics: DaySums["topics"] = new Map();
	for (const sums of allSums) {
		addToTable(days, sums.day, sums);
		addToTable(models, sums.model, sums);
		for (const cause of sums.causes.values()) addCause(causes, cause);
		for (const [level, more] of sums.reasoning) addToTable(reasoning, level, more);
		for (const [topic, { cost, times }] of sums.topics) addToTopic(topics, topic, cost, times);
	}
	const total = addUp(allSums);
	const subscriptionModels = rowsOf(models).filter(({ subscriptionCost }) => subscriptionCost > 0);
	return {
		total,
		days: [...days].map(([day, sums]) => ({ day, ...sums })).sort((a, b) => a.day - b.day),
		models: rowsOf(models),
		causes: rowsOf(causes),
		reasoning: rowsOf(reasoning),
		advice: advise(topics, total),
		bulkRead: bulkReadSavingIn(topics),
		standingTokenCost: topics.get("one token in every request")?.cost ?? 0,
		subscriptions: [...new Set(subscriptionModels.map(({ name }) => providerOf(name)))],
	};
}

export async function buildCostReport(query: CostQuery, options: ScanOptions): Promise<CostReport> {
	const time = Date.now();
	const { period } = query;
	// A day earlier than needed, in case the time zone has changed.
	const since = startOfDay((period.previous ?? period).firstDay - 1);
	const { bills, skippedFiles, problems } = await scanSessions(since, options);
	const mainSessionOf = findConversations(bills);
	const { projectOf, remember } = createProjectFinder(options.agentFolder);
	const matchesProject = projectFilter(query, projectOf);
	const guess = createBillingGuesser(options.agentFolder);

	// A sub-agent often works in a temporary folder, so it counts for its conversation's project.
	const projectOfFile = (file: BilledFile) => projectOf(mainSessionOf(file).bill.header.cwd) || "(no folder)";
	function sumsIn({ bill }: BilledFile, range: DayRange | undefined): DaySums[] {
		return bill.days
			.filter(({ day, model }) => range && day >= range.firstDay && day <= range.lastDay && matchesModel(query, model))
			.map((sums) =>
				(sums.billing ?? guess(sums.model)) === "subscription" ? { ...sums, subscriptionCost: sums.cost } : sums,
			);
	}
	function sessionRowOf(file: BilledFile, lastDay: number, sums = noSums()): SessionRow {
		const { header, copies, toolChargesLeft } = file.bill;
		const project = projectOfFile(file);
		return { ...sums, name: titleOf(file), path: file.path, project, header, copies, toolChargesLeft, lastDay };
	}

	const files = bills.filter((file) => matchesProject(projectOfFile(file)));
	const sessions = files.flatMap((file) => {
		const inPeriod = sumsIn(file, period);
		if (inPeriod.length === 0) return [];
		const row = sessionRowOf(file, Math.max(...inPeriod.map(({ day }) => day)), addUp(inPeriod));
		return { row, inPeriod, conversation: mainSessionOf(file) };
	});
	const projects = new Map<string, Sums>();
	for (const { row } of sessions) addToTable(projects, row.project, row);
	for (const { path, bill } of files)
		if (bill.days.some(({ day }) => day > localDay(time)))
			problems.push(`${path} has payments dated after today, which are left out`);
	await remember();

	return {
		query,
		time,
		...summarize(sessions.flatMap(({ inPeriod }) => inPeriod)),
		previousTotal: addUp(files.flatMap((file) => sumsIn(file, period.previous))),
		projects: rowsOf(projects),
		conversations: groupIntoConversations(sessions, sessionRowOf),
		plans: readPlans(options.agentFolder, time),
		skippedLines: sum(bills.map(({ bill }) => bill.skippedLines)),
		skippedFiles,
		problems,
	};
}
