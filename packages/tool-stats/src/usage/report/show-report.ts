// Shows the usage report, and runs its import command.
import { stripTerminalSequences } from "@earendil-works/pi-tui";
import type { Host } from "@pi-lean/core/inventory";
import { openScreen, tell, wrapText } from "@pi-lean/core/ui";
import { PLAIN_PAGE } from "../../screen/page.ts";
import { withProgress } from "../../screen/progress.ts";
import { createScroller, drawnOnce, onCanvas } from "../../screen/scroller.ts";
import { importSessions } from "../recording/import-sessions.ts";
import { buildReport, type Report } from "./build-report.ts";
import { describePeriod, reportLines } from "./layout.ts";

export { reportAsJson, usageAnswer } from "./build-report.ts";

const TEXT_WIDTH = 120;
const KEYS = ["Esc close", "↑↓ scroll", "i import", "c cost", "PgUp/PgDn page", "g/G ends"];

export async function runImport({ pi, ctx }: Host): Promise<void> {
	tell(ctx, `tool-stats: ${await withProgress(ctx, "at once", (show) => importSessions(pi, ctx, show))}`);
}

export const readReport = (days: number, host: Host): Promise<Report> =>
	withProgress(host.ctx, "when slow", (show) => buildReport(days, host, show));

/** Returns what the user chose to do next. */
export async function showReport(report: Report, { ctx }: Host): Promise<"close" | "import" | "cost"> {
	if (ctx.mode !== "tui") {
		const lines = reportLines({ ...PLAIN_PAGE, width: TEXT_WIDTH, wrap: wrapText, report });
		const plain = lines.map((line) => stripTerminalSequences(line).trimEnd());
		tell(ctx, [`tool-stats · ${describePeriod(report)}`, "", ...plain].join("\n"));
		return "close";
	}
	const scroller = createScroller("tool-stats", describePeriod(report), KEYS);
	const draw = drawnOnce((canvas) => reportLines({ ...canvas, report }));
	return openScreen(ctx, (close) => ({
		render: onCanvas((canvas) => scroller.render(canvas, { rows: draw(canvas) })),
		press(key) {
			scroller.press(key);
			if (["escape", "ctrl+c", "q"].includes(key)) close("close");
			if (key === "i") close("import");
			if (key === "c") close("cost");
		},
	}));
}
