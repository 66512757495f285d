import { stripTerminalSequences } from "@earendil-works/pi-tui";
import { writeReport } from "@pi-lean/core/files";
import type { Host } from "@pi-lean/core/inventory";
import { messageOf } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { importSessions } from "./recording/import-sessions.ts";
import { COMMAND } from "./recording/recorder.ts";
import { buildReport, DEFAULT_DAYS, reportAsJson } from "./report/build-report.ts";
import { describePeriod, reportLines } from "./report/layout.ts";
import { openView } from "./report/open-view.ts";

const USAGE = "Use /tool-stats [days], /tool-stats import or /tool-stats json FILE [days]";
const MAX_DAYS = 100_000;
const TEXT_WIDTH = 120;
const PROGRESS_MS = 100;

function daysIn(typed = `${DEFAULT_DAYS}`): number {
	if (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= MAX_DAYS) return Number(typed);
	throw new Error(`"${typed}" is not a whole number of days from 1 to ${MAX_DAYS}. ${USAGE}`);
}

async function runImport({ pi, ctx }: Host): Promise<void> {
	const { ui, hasUI } = ctx;
	let shownAt = 0;
	function showProgress(done: number, total: number): void {
		if (Date.now() - shownAt < (hasUI ? PROGRESS_MS : 20 * PROGRESS_MS)) return;
		shownAt = Date.now();
		const text = `tool-stats: importing ${done + 1}/${total}`;
		if (hasUI) ui.setStatus(COMMAND, text);
		else tell(ctx, text);
	}
	const summary = await importSessions(pi, ctx, showProgress).finally(() => ui.setStatus(COMMAND, undefined));
	tell(ctx, `tool-stats: ${summary}`);
}

async function showReport(days: number, host: Host): Promise<void> {
	const report = await buildReport(days, host);
	if (host.ctx.mode !== "tui") {
		const lines = reportLines({ report, width: TEXT_WIDTH, paint: (_color, text) => text });
		const plain = lines.map((line) => stripTerminalSequences(line).trimEnd());
		return tell(host.ctx, [`tool-stats · ${describePeriod(report)}`, "", ...plain].join("\n"));
	}
	if ((await openView(report, host.ctx)) === "close") return;
	await runImport(host);
	await showReport(days, host);
}

async function runSubcommand(args: string, host: Host): Promise<void> {
	if (args.toLowerCase() === "import") return runImport(host);
	if (args === "json") throw new Error(`json needs a FILE. ${USAGE}`);
	const [, file, days] = /^json\s+(.+?)(?:\s+(-?[\d.]+))?$/s.exec(args) ?? [];
	if (!file && /^\p{L}/u.test(args)) throw new Error(`"${args}" is not a command. ${USAGE}`);
	if (!file) return showReport(daysIn(args || undefined), host);
	const report = reportAsJson(await buildReport(daysIn(days), host));
	tell(host.ctx, `tool-stats: wrote ${await writeReport(file, host.ctx.cwd, report, ["days", "resources"])}`);
}

export async function runCommand(args: string, host: Host): Promise<void> {
	// If the user starts a new session during a long import, `ctx` becomes unusable. So what an error message needs is
	// taken now.
	const { ui, hasUI } = host.ctx;
	await runSubcommand(args.trim(), host).catch((error: unknown) =>
		tell({ ui, hasUI }, `tool-stats: ${messageOf(error)}`, "error"),
	);
}
