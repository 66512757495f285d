// The report in pi's TUI.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { hints, moved, openScreen, rule, spread } from "@pi-lean/core/ui";
import type { Report } from "./build-report.ts";
import { describePeriod, reportLines } from "./layout.ts";
import type { Page } from "./table.ts";

const MAX_WIDTH = 130;
/** The title, the keys and a rule beside each. */
const FRAME_LINES = 4;

export function openView(report: Report, ctx: ExtensionContext): Promise<"close" | "import"> {
	let [top, lastTop, pageSize] = [0, 0, 1];
	let laidOut: { width: number; look: string; lines: string[] } | undefined;
	return openScreen(ctx, (close) => ({
		render(outer) {
			const { theme, height } = outer;
			const width = Math.max(20, Math.min(MAX_WIDTH, outer.width - 2));
			const frame = { ...outer, width };
			const paint: Page["paint"] = (color, text) => (color === "bold" ? theme.bold(text) : theme.fg(color, text));
			const look = paint("muted", "") + paint("accent", "");
			if (laidOut?.width !== width || laidOut.look !== look)
				laidOut = { width, look, lines: reportLines({ report, width, paint }) };
			const { lines } = laidOut;
			pageSize = Math.max(1, height - FRAME_LINES);
			lastTop = Math.max(0, lines.length - pageSize);
			top = Math.min(top, lastTop);
			const margin = " ".repeat(Math.max(0, Math.floor((outer.width - width) / 2)));
			return [
				spread(theme.bold(paint("accent", "tool-stats")), describePeriod(report), width),
				rule("", "", frame),
				...Array.from({ length: pageSize }, (_, row) => lines[top + row] ?? ""),
				rule("", lastTop > 0 ? `${top + 1}-${top + pageSize} of ${lines.length}` : "", frame),
				hints(["Esc close", "↑↓ scroll", "i import", "PgUp/PgDn page", "g/G ends"], frame),
			].map((line) => margin + line);
		},
		press(key) {
			top = moved(key === " " ? "pageDown" : key, top, lastTop, pageSize) ?? top;
			if (["escape", "ctrl+c", "q"].includes(key)) close("close");
			if (key === "i") close("import");
		},
	}));
}
