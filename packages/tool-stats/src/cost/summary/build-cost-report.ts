// The bill of a period, by day, project, model, session and cause.

import type { BulkReadSaving } from "@pi-lean/core/cost/ledger";
import { readJsonLineAt } from "@pi-lean/core/disk";
import { firstWordsIn, nameIn } from "@pi-lean/core/recordings";
import { DAY_MS, localDay, sum } from "@pi-lean/core/text";
import type { FileBill } from "../scan/read-file-bill.ts";
import { type ScanOptions, scanSessions } from "../scan/scan-sessions.ts";
import {
	type Amount,
	addCause,
	addLead,
	addSums,
	addTo,
	type CauseSum,
	costliestFirst,
	type DaySums,
	noSums,
	type Sums,
} from "../scan/sums.ts";
import { type Advice, advise } from "./advise.ts";
import { subscriptionsAmong } from "./subscriptions.ts";

export type Named = Sums & { name: string };

export interface SessionRow extends Named, Pick<FileBill, "header" | "copies" | "leftOfTools"> {
	path: string;
	lastDay: number;
}

/** All lists but the days have the costliest first. */
export interface CostReport {
	period: number;
	today: number;
	total: Sums;
	/** The days on which anything was spent, in order. */
	days: (Sums & { day: number })[];
	projects: Named[];
	models: Named[];
	sessions: SessionRow[];
	causes: (CauseSum & { name: string })[];
	/** By thinking level. Costs and tokens are those of reasoning alone. */
	reasoning: Named[];
	advice: Advice[];
	/** On models with prices. */
	bulkRead: BulkReadSaving;
	/** What one more token of tool declarations would have cost, over all the requests. */
	standingTokenCost: number;
	/** The providers whose dollars were not really paid. */
	subscriptions: string[];
	skippedLines: number;
	skippedFiles: string[];
	problems: string[];
}

const rowsOf = <Row extends Amount>(table: Map<string, Row>) =>
	[...table].map(([name, row]) => ({ name, ...row })).sort(costliestFirst);

/** It is read from the session each time, so that the cache need not hold it. */
function titleOf(path: string, { titleAt }: FileBill): string {
	try {
		const entry = titleAt && readJsonLineAt(path, titleAt);
		return nameIn(entry) || firstWordsIn(entry) || "(no prompt)";
	} catch {
		return "(deleted just now)";
	}
}

function bulkReadSavingIn(leads: DaySums["leads"]): BulkReadSaving {
	const { cost = 0, times = 0 } = leads.get("edits sent with their check") ?? {};
	const saved = { cost: leads.get("saved by pi-bulk-read")?.cost ?? 0, tokens: 0 };
	return { saved, turns: times, turnsCost: { cost, tokens: 0 } };
}

/** For the last `period` local days, today included. */
export async function buildCostReport(period: number, options: ScanOptions): Promise<CostReport> {
	const now = Date.now();
	const [today, firstDay] = [localDay(now), localDay(now) - period + 1];
	// A day more than enough, whatever the clocks have done.
	const { bills, skippedFiles, problems } = await scanSessions(now - (period + 1) * DAY_MS, options);
	const total = noSums();
	const [days, projects, models] = [new Map<number, Sums>(), new Map<string, Sums>(), new Map<string, Sums>()];
	const { causes, leads }: Pick<DaySums, "causes" | "leads"> = { causes: new Map(), leads: new Map() };
	const reasoning = new Map<string, Sums>();
	const sessions: SessionRow[] = [];

	for (const { path, bill } of bills) {
		const inPeriod = bill.days.filter(({ day }) => day >= firstDay && day <= today);
		if (bill.days.some(({ day }) => day > today))
			problems.push(`${path} has payments dated after today, which are left out`);
		if (inPeriod.length === 0) continue;
		const lastDay = Math.max(...inPeriod.map(({ day }) => day));
		const { header, copies, leftOfTools } = bill;
		const session: SessionRow = { ...noSums(), name: titleOf(path, bill), path, header, copies, leftOfTools, lastDay };
		for (const sums of inPeriod) {
			addSums(session, sums);
			addTo(days, sums.day, sums);
			addTo(models, sums.model, sums);
			for (const cause of sums.causes.values()) addCause(causes, cause);
			for (const [level, more] of sums.reasoning) addTo(reasoning, level, more);
			for (const [lead, { cost, times }] of sums.leads) addLead(leads, lead, cost, times);
		}
		addSums(total, session);
		addTo(projects, bill.header.cwd || "(no folder)", session);
		sessions.push(session);
	}

	const providers = [...models].flatMap(([model, { cost }]) => (cost > 0 ? model.split("/", 1) : []));
	return {
		period,
		today,
		total,
		days: [...days].map(([day, sums]) => ({ day, ...sums })).sort((a, b) => a.day - b.day),
		projects: rowsOf(projects),
		models: rowsOf(models),
		sessions: sessions.sort(costliestFirst),
		causes: rowsOf(causes),
		reasoning: rowsOf(reasoning),
		advice: advise(leads, total),
		bulkRead: bulkReadSavingIn(leads),
		standingTokenCost: leads.get("one token in every request")?.cost ?? 0,
		subscriptions: subscriptionsAmong(providers, options.agentFolder),
		skippedLines: sum(bills.map(({ bill }) => bill.skippedLines)),
		skippedFiles,
		problems,
	};
}
