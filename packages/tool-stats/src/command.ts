import { type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { stripTerminalSequences } from "@earendil-works/pi-tui";
import { writeReport } from "@pi-lean/core/files";
import type { Host } from "@pi-lean/core/inventory";
import { sessionFoldersOf } from "@pi-lean/core/recordings";
import { messageOf } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import type { CostReport } from "./cost/summary/build-cost-report.ts";
import { readCost } from "./cost/summary/read-cost.ts";
import { costAsJson } from "./cost/view/cost-as-json.ts";
import { costLines } from "./cost/view/cost-lines.ts";
import { openCostView } from "./cost/view/open-cost-view.ts";
import { PLAIN_PAGE } from "./cost/view/page.ts";
import type { Limits } from "./limits/index.ts";
import { daysIn, describeDays } from "./period/days.ts";
import { importSessions } from "./recording/import-sessions.ts";
import { COMMAND } from "./recording/recorder.ts";
import { buildReport, type Report, reportAsJson } from "./report/build-report.ts";
import { describePeriod, reportLines } from "./report/layout.ts";
import { MONTH_DAYS, monthlyRate } from "./report/monthly-cost.ts";
import { openView } from "./report/open-view.ts";

const USAGE = "Use /tool-stats [days], /tool-stats cost [days], /tool-stats import or /tool-stats json FILE [days]";
const TEXT_WIDTH = 120;
const PROGRESS_MS = 100;

/** The work may call `show` as often as it likes. Its words go to the footer, or now and then to stderr. */
function withProgress<Result>(
	{ ui, hasUI }: ExtensionContext,
	work: (show: (words: () => string) => void) => Promise<Result>,
	{ startsQuietly = false } = {},
): Promise<Result> {
	let shownAt = startsQuietly ? Date.now() : 0;
	return work((words) => {
		if (Date.now() - shownAt < (hasUI ? PROGRESS_MS : 20 * PROGRESS_MS)) return;
		shownAt = Date.now();
		if (hasUI) ui.setStatus(COMMAND, `tool-stats: ${words()}`);
		else tell({ ui, hasUI }, `tool-stats: ${words()}`);
	}).finally(() => ui.setStatus(COMMAND, undefined));
}

async function runImport({ pi, ctx }: Host): Promise<void> {
	const summary = await withProgress(ctx, (show) =>
		importSessions(pi, ctx, (done, total) => show(() => `importing ${done + 1}/${total}`)),
	);
	tell(ctx, `tool-stats: ${summary}`);
}

async function costOf(days: number, ctx: ExtensionContext): Promise<CostReport> {
	const { folders, problems } = sessionFoldersOf(ctx);
	const report = await withProgress(
		ctx,
		(show) =>
			readCost(days, {
				agentFolder: getAgentDir(),
				folders,
				onProgress: (share) => show(() => `reading sessions ${Math.floor(100 * share)}%`),
			}),
		{ startsQuietly: true },
	);
	return { ...report, problems: [...report.problems, ...problems] };
}

async function showCost(days: number, ctx: ExtensionContext): Promise<void> {
	const report = await costOf(days, ctx);
	if (ctx.mode === "tui") return openCostView(report, ctx);
	tell(ctx, [`tool-stats cost · ${describeDays(days)}`, "", ...costLines(report, PLAIN_PAGE)].join("\n"));
}

async function reportOn(days: number, host: Host): Promise<Report> {
	const report = await withProgress(
		host.ctx,
		(show) => buildReport(days, host, (done, total) => show(() => `importing ${done + 1}/${total}`)),
		{ startsQuietly: true },
	);
	const needsPrices = report.resources.some(({ turnOff, tokensPerRequest }) => turnOff && tokensPerRequest > 0);
	return needsPrices ? { ...report, monthly: monthlyRate(await costOf(MONTH_DAYS, host.ctx)) } : report;
}

async function showReport(days: number, host: Host): Promise<void> {
	const report = await reportOn(days, host);
	if (host.ctx.mode !== "tui") {
		const lines = reportLines({ report, width: TEXT_WIDTH, paint: (_color, text) => text });
		const plain = lines.map((line) => stripTerminalSequences(line).trimEnd());
		return tell(host.ctx, [`tool-stats · ${describePeriod(report)}`, "", ...plain].join("\n"));
	}
	const choice = await openView(report, host.ctx);
	if (choice === "cost") return showCost(days, host.ctx);
	if (choice === "close") return;
	await runImport(host);
	await showReport(days, host);
}

async function writeJson(file: string, days: number, host: Host): Promise<void> {
	const { ctx } = host;
	const report = { ...reportAsJson(await reportOn(days, host)), cost: costAsJson(await costOf(days, ctx)) };
	tell(ctx, `tool-stats: wrote ${await writeReport(file, ctx.cwd, report, ["days", "resources"])}`);
}

async function runSubcommand(args: string, host: Host, limits: Limits): Promise<void> {
	const budget = /^budget(?:\s+(.*))?$/is.exec(args);
	if (budget) return tell(host.ctx, `tool-stats: ${await limits.runBudgetCommand(budget[1] ?? "", host.ctx)}`);
	if (args.toLowerCase() === "import") return runImport(host);
	if (args === "json") throw new Error(`json needs a FILE. ${USAGE}`);
	const cost = /^cost(?:\s+(.*))?$/is.exec(args);
	if (cost) return showCost(daysIn(cost[1], USAGE), host.ctx);
	const [, file, days] = /^json\s+(.+?)(?:\s+(-?[\d.]+))?$/s.exec(args) ?? [];
	if (file) return writeJson(file, daysIn(days, USAGE), host);
	if (/^\p{L}/u.test(args)) throw new Error(`"${args}" is not a command. ${USAGE}`);
	return showReport(daysIn(args, USAGE), host);
}

export async function runCommand(args: string, host: Host, limits: Limits): Promise<void> {
	// If the user starts a new session during a long import, `ctx` becomes unusable. So what an error message needs is
	// taken now.
	const { ui, hasUI } = host.ctx;
	await runSubcommand(args.trim(), host, limits).catch((error: unknown) =>
		tell({ ui, hasUI }, `tool-stats: ${messageOf(error)}`, "error"),
	);
}
