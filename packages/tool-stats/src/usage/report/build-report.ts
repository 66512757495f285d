import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { type SessionSaving, savedIn } from "@pi-lean/core/cost/ledger";
import type { UsageAnswer } from "@pi-lean/core/events";
import type { Host } from "@pi-lean/core/inventory";
import { formatCount, localDay, messageOf, plural } from "@pi-lean/core/text";
import { compact } from "es-toolkit";
import { DEFAULT_DAYS } from "../../period/period.ts";
import type { Page } from "../../screen/page.ts";
import type { ShowProgress } from "../../screen/progress.ts";
import { readLog } from "../log/read-log.ts";
import { logPath } from "../log/record.ts";
import { emptyTally } from "../log/tally.ts";
import { importOnce } from "../recording/import-once.ts";
import { canRecordCommands } from "../recording/pi-internals.ts";
import { unrecordedUsesOf } from "../recording/recorder.ts";
import { type JudgedItem, judge } from "../verdicts/judge.ts";
import { listItems } from "../verdicts/list-items.ts";
import { type EventTotals, sumReportedEvents } from "./sum-reported-events.ts";

export interface Report {
	days: number;
	today: number;
	resources: JudgedItem[];
	/** A month's requests, and what one token in each of them costs, which is zero if no model had a price. */
	monthly?: { requests: number; dollarsPerToken: number };
	/** Draws the total of the bill and its best advice. */
	spendingLines?(page: Page): string[];
	/** What pi-lean has saved in this conversation. */
	saved: SessionSaving;
	savings: EventTotals[];
	thinking: EventTotals[];
	/** The log holds no use at all. */
	isEmpty: boolean;
	/** Whether uses of slash commands can be recorded in this pi. */
	seesCommands: boolean;
	skippedLines: number;
	problems: string[];
}

function writingProblem(log: string): string | undefined {
	const losses = unrecordedUsesOf(log);
	if (losses?.count) return `This pi could not record ${plural(losses.count, "use")}: ${losses.cause}`;
	try {
		accessSync(existsSync(log) ? log : dirname(log), constants.W_OK);
		return losses && `This pi could not write to the log: ${losses.cause}`;
	} catch (error) {
		return `Uses cannot be recorded: ${messageOf(error)}`;
	}
}

/** The first report ever also imports pi's session files. `show` gets the progress of that import. */
export async function buildReport(days: number, host: Host, show: ShowProgress = () => {}): Promise<Report> {
	const importProblem = await importOnce(host, show);
	const log = logPath();
	const now = Date.now();
	const tracksCommands = canRecordCommands(host.ctx);
	const { items, problem } = await listItems(host);
	const problems = [problem, writingProblem(log) ?? importProblem];
	const tally = await readLog(log).catch((error: unknown) => {
		problems.push(`${log} cannot be read: ${messageOf(error)}`);
		return emptyTally();
	});
	if (tally.skipped > 0)
		problems.push(`Lines of the log that were not understood, and skipped: ${formatCount(tally.skipped)}`);
	return {
		days,
		today: localDay(now),
		resources: judge(items, tally, days, now),
		saved: savedIn(host.ctx.sessionManager),
		savings: sumReportedEvents("saving", tally, localDay(now) - days + 1),
		thinking: sumReportedEvents("thinking", tally, localDay(now) - days + 1),
		isEmpty: tally.uses === 0,
		seesCommands: tracksCommands,
		skippedLines: tally.skipped,
		problems: compact(problems),
	};
}

export const reportAsJson = ({ days, resources, savings, thinking, skippedLines, problems, monthly }: Report) => ({
	days,
	resources: resources.map(({ perDay: _, lastUsed, tokens, ...resource }) => ({
		...resource,
		tokensReturned: tokens,
		costPerMonth:
			resource.turnOff && monthly?.dollarsPerToken ? resource.tokensPerRequest * monthly.dollarsPerToken : undefined,
		lastUsed: lastUsed === undefined ? undefined : new Date(lastUsed).toISOString(),
	})),
	savings: savings.map(({ name, count, total }) => ({ name, times: count, tokens: total })),
	thinking: thinking.map(({ name, count, total }) => ({ level: name, prompts: count, ms: total })),
	skippedLines,
	problems,
});

export async function usageAnswer(host: Host): Promise<UsageAnswer> {
	const { resources } = await buildReport(DEFAULT_DAYS, host);
	return resources.map(({ kind, name, path, uses, lastUsed, verdict, turnOff }) => {
		return { kind, name, path, uses, lastUsed, verdict, isCandidate: turnOff !== undefined };
	});
}
