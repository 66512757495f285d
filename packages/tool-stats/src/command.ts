// /tool-stats, which dispatches to the three features: usage, cost and limits.
import { writeReport } from "@pi-lean/core/files";
import type { Host } from "@pi-lean/core/inventory";
import { localDay, messageOf } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import {
	briefCostLines,
	COST_ARGUMENTS,
	costAsJson,
	MONTH_DAYS,
	monthlyRate,
	queryForDays,
	readCostArguments,
	readCostInPi,
	showCost,
	splitWords,
} from "./cost/index.ts";
import type { Limits } from "./limits/index.ts";
import { DEFAULT_DAYS, isDayCount, MAX_DAYS, periodNamed } from "./period/period.ts";
import type { Page } from "./screen/page.ts";
import { loadUsageReport } from "./usage/index.ts";

const USAGE =
	"Use /tool-stats [days], /tool-stats cost [period], /tool-stats budget [dollars], /tool-stats import or /tool-stats json FILE [days]";

function daysIn(typed: string | undefined): number {
	if (!typed) return DEFAULT_DAYS;
	if (isDayCount(typed)) return Number(typed);
	throw new Error(`"${typed}" is not a whole number of days from 1 to ${MAX_DAYS}. ${USAGE}`);
}

/** The usage report, with the monthly rate and the spending summary from the last 30 days' cost report. */
async function readUsage(days: number, host: Host) {
	const report = await (await loadUsageReport()).readReport(days, host);
	const { period } = queryForDays(MONTH_DAYS);
	// With no period to compare with, fewer files are read.
	const bill = await readCostInPi({ period: { ...period, previous: undefined } }, host);
	return { ...report, monthly: monthlyRate(bill), spendingLines: (page: Page) => briefCostLines(bill, page) };
}

async function showUsage(days: number, host: Host): Promise<void> {
	const { showReport, runImport } = await loadUsageReport();
	const choice = await showReport(await readUsage(days, host), host);
	if (choice === "cost") return showCost({ query: queryForDays(days), withPrompts: true }, host);
	if (choice === "close") return;
	await runImport(host);
	await showUsage(days, host);
}

async function writeJson(file: string, days: number, host: Host): Promise<void> {
	const { ctx } = host;
	const usage = (await loadUsageReport()).reportAsJson(await readUsage(days, host));
	const report = { ...usage, cost: costAsJson(await readCostInPi(queryForDays(days), host), true) };
	tell(ctx, `tool-stats: wrote ${await writeReport(file, ctx.cwd, report, ["days", "resources"])}`);
}

function runCost(typed: string, host: Host): Promise<void> {
	try {
		return showCost(readCostArguments(splitWords(typed), host.ctx.cwd), host);
	} catch (error) {
		throw new Error(`${messageOf(error)}. Use /tool-stats cost ${COST_ARGUMENTS}`);
	}
}

async function runSubcommand(args: string, host: Host, limits: Limits): Promise<void> {
	const [, word = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(args) ?? [];
	const name = word.toLowerCase();
	if (name === "cost") return runCost(rest, host);
	if (name === "budget") return tell(host.ctx, `tool-stats: ${await limits.runBudgetCommand(rest, host.ctx)}`);
	if (name === "import" && !rest) return (await loadUsageReport()).runImport(host);
	if (name === "json") {
		// A file's name, which may hold spaces, and then perhaps a number.
		const [, file, days] = /^(.+?)(?:\s+(-?[\d.]+))?$/s.exec(rest) ?? [];
		if (!file) throw new Error(`json needs a FILE. ${USAGE}`);
		return writeJson(file, daysIn(days), host);
	}
	// `/tool-stats today` and `/tool-stats --project` are short for `cost …`. A bare number opens the usage report.
	const isPeriod = !/^\d+$/.test(name) && periodNamed(name, localDay(Date.now())) !== undefined;
	const startsPeriod = name === "last" || name === "this";
	if (isPeriod || startsPeriod || name.startsWith("--")) return runCost(args, host);
	if (/^\p{L}/u.test(args)) throw new Error(`"${args}" is not a command. ${USAGE}`);
	return showUsage(daysIn(args), host);
}

export async function runCommand(args: string, host: Host, limits: Limits): Promise<void> {
	// If the user starts a new session during a long import, `ctx` becomes unusable. So what an error message needs is
	// taken now.
	const { ui, hasUI } = host.ctx;
	await runSubcommand(args.trim(), host, limits).catch((error: unknown) =>
		tell({ ui, hasUI }, `tool-stats: ${messageOf(error)}`, "error"),
	);
}
