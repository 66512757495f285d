// The report in pi's TUI.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { hints, moved, openScreen, rule, spread } from "@pi-lean/core/ui";
import type { Report } from "./build-report.ts";
import { describePeriod, reportLines } from "./layout.ts";
import type { Page } from "./table.ts";

const MAX_WIDTH = 130;
/** The lines that do not scroll: the title, the key hints, and a dividing line beside each. */
const FRAME_LINES = 4;

export function openView(report: Report, ctx: ExtensionContext): Promise<"close" | "import"> {
	let [scrollTop, maxScrollTop, pageSize] = [0, 0, 1];
	let cachedLayout: { width: number; themeColors: string; lines: string[] } | undefined;
	return openScreen(ctx, (close) => ({
		render(terminal) {
			const { theme, height } = terminal;
			const width = Math.max(20, Math.min(MAX_WIDTH, terminal.width - 2));
			const frame = { ...terminal, width };
			const paint: Page["paint"] = (color, text) => (color === "bold" ? theme.bold(text) : theme.fg(color, text));
			// Empty text in two colours is just their escape codes, which shows when the theme has changed and the cached
			// lines are stale.
			const themeColors = paint("muted", "") + paint("accent", "");
			if (cachedLayout?.width !== width || cachedLayout.themeColors !== themeColors)
				cachedLayout = { width, themeColors, lines: reportLines({ report, width, paint }) };
			const { lines } = cachedLayout;
			pageSize = Math.max(1, height - FRAME_LINES);
			maxScrollTop = Math.max(0, lines.length - pageSize);
			scrollTop = Math.min(scrollTop, maxScrollTop);
			const margin = " ".repeat(Math.max(0, Math.floor((terminal.width - width) / 2)));
			return [
				spread(theme.bold(paint("accent", "tool-stats")), describePeriod(report), width),
				rule("", "", frame),
				...Array.from({ length: pageSize }, (_, row) => lines[scrollTop + row] ?? ""),
				rule("", maxScrollTop > 0 ? `${scrollTop + 1}-${scrollTop + pageSize} of ${lines.length}` : "", frame),
				hints(["Esc close", "↑↓ scroll", "i import", "PgUp/PgDn page", "g/G ends"], frame),
			].map((line) => margin + line);
		},
		press(key) {
			scrollTop = moved(key === " " ? "pageDown" : key, scrollTop, maxScrollTop, pageSize) ?? scrollTop;
			if (["escape", "ctrl+c", "q"].includes(key)) close("close");
			if (key === "i") close("import");
		},
	}));
}
