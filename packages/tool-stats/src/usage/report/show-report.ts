// The commands of the report on uses.
import { stripTerminalSequences } from "@earendil-works/pi-tui";
import type { Host } from "@pi-lean/core/inventory";
import { tell } from "@pi-lean/core/ui";
import { withProgress } from "../../screen/progress.ts";
import { importSessions } from "../recording/import-sessions.ts";
import { buildReport, type Report } from "./build-report.ts";
import { describePeriod, reportLines } from "./layout.ts";
import { openView } from "./open-view.ts";

export { reportAsJson, usageAnswer } from "./build-report.ts";

const TEXT_WIDTH = 120;

const importing = (done: number, total: number) => () => `importing ${done + 1}/${total}`;

export async function runImport({ pi, ctx }: Host): Promise<void> {
	const summary = await withProgress(ctx, (show) =>
		importSessions(pi, ctx, (done, total) => show(importing(done, total))),
	);
	tell(ctx, `tool-stats: ${summary}`);
}

export const readReport = (days: number, host: Host): Promise<Report> =>
	withProgress(host.ctx, (show) => buildReport(days, host, (done, total) => show(importing(done, total))), {
		startsQuietly: true,
	});

/** Returns what the user chose to do next. */
export async function showReport(report: Report, { ctx }: Host): ReturnType<typeof openView> {
	if (ctx.mode === "tui") return openView(report, ctx);
	const lines = reportLines({ report, width: TEXT_WIDTH, paint: (_color, text) => text });
	const plain = lines.map((line) => stripTerminalSequences(line).trimEnd());
	tell(ctx, [`tool-stats · ${describePeriod(report)}`, "", ...plain].join("\n"));
	return "close";
}
