// The report in pi's TUI.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { openScreen } from "@pi-lean/core/ui";
import { createScroller, drawnOnce, onCanvas } from "../../screen/scroller.ts";
import type { Report } from "./build-report.ts";
import { describePeriod, reportLines } from "./layout.ts";

const KEYS = ["Esc close", "↑↓ scroll", "i import", "c cost", "PgUp/PgDn page", "g/G ends"];

export function openView(report: Report, ctx: ExtensionContext): Promise<"close" | "import" | "cost"> {
	const scroller = createScroller();
	const draw = drawnOnce(({ width, paint }) => reportLines({ report, width, paint }));
	return openScreen(ctx, (close) => ({
		render: onCanvas((canvas) =>
			scroller.render(canvas, { titles: ["tool-stats", describePeriod(report)], keys: KEYS, rows: draw(canvas) }),
		),
		press(key) {
			scroller.press(key);
			if (["escape", "ctrl+c", "q"].includes(key)) close("close");
			if (key === "i") close("import");
			if (key === "c") close("cost");
		},
	}));
}
