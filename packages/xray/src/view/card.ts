// The top of the view: the total, and the window as one stacked bar.
import type { ThemeColor } from "@earendil-works/pi-coding-agent";
import { visibleWidth } from "@earendil-works/pi-tui";
import { describeSaving, isNothing, type Saved } from "@pi-lean/core/cost/ledger";
import { formatCount, printable, shortCount, sum } from "@pi-lean/core/text";
import { type Frame, leftAndRight, packIntoLines } from "@pi-lean/core/ui";
import { apportion } from "../measure/apportion.ts";
import type { Report } from "../measure/build-report.ts";
import { CATEGORIES, type Category } from "../measure/row.ts";
import { CATEGORY_NAMES, describeTotal } from "./text-and-json.ts";

/** Each part has its own fill, so the bar reads without colour. */
const STYLES: Record<Category, [fill: string, color: ThemeColor]> = {
	base: ["▄", "muted"],
	context: ["▒", "success"],
	skills: ["▓", "warning"],
	tools: ["░", "mdLink"],
	messages: ["█", "accent"],
};
const FREE = "·";
const COMPACTION = "┃";
const MIN_WIDTH_FOR_FULL_NAMES = 60;
const MIN_HEIGHT_FOR_BLANK_LINE = 24;

function bar({ categories, total, window, compactsAt }: Report, { width, theme }: Frame): string {
	const whole = Math.max(window, total, 1);
	const sizes = CATEGORIES.map((category) => categories[category]);
	// Every category that has any tokens gets at least one cell.
	const least = sizes.map((size) => Math.sign(size));
	const more = apportion(
		Math.max(0, Math.round((width * total) / whole) - sum(least)),
		sizes.map((size) => Math.max(0, size - whole / width)),
	);
	const cells = CATEGORIES.flatMap((category, index) =>
		Array<(typeof STYLES)[Category]>((least[index] ?? 0) + (more[index] ?? 0)).fill(STYLES[category]),
	);
	while (cells.length < width) cells.push([FREE, "dim"]);
	if (compactsAt !== undefined)
		cells[Math.min(width - 1, Math.floor((width * compactsAt) / whole))] = [COMPACTION, "error"];
	return cells.map(([fill, color]) => theme.fg(color, fill)).join("");
}

export function card(report: Report, saved: Saved | undefined, frame: Frame): string[] {
	const { width, theme } = frame;
	const { categories, total, window, compactsAt } = report;
	const isWide = width >= MIN_WIDTH_FOR_FULL_NAMES;
	const item = ([fill, color]: (typeof STYLES)[Category], name: string, tokens: number) =>
		`${theme.fg(color, fill)} ${theme.fg("muted", isWide ? name : (name.split(" ", 1)[0] ?? ""))} ${shortCount(tokens)}`;
	const legend = [
		...CATEGORIES.map((category) => item(STYLES[category], CATEGORY_NAMES[category], categories[category])),
		...(window > 0 ? [item([FREE, "dim"], "free", Math.max(0, window - total))] : []),
		...(compactsAt === undefined ? [] : [item([COMPACTION, "error"], "compaction at", compactsAt)]),
		...(!saved || isNothing(saved)
			? []
			: [
					theme.fg(
						saved.cost < 0 || saved.tokens < 0 ? "warning" : "success",
						`pi-lean ${describeSaving(saved)} (estimate)`,
					),
				]),
	];
	const figures = describeTotal(report, isWide ? formatCount : shortCount);
	const model = width - visibleWidth(figures) > 16 ? theme.fg("muted", ` · ${printable(report.model)}`) : "";
	const title = theme.bold(theme.fg("accent", "xray")) + model;
	return [
		leftAndRight(title, theme.bold(figures), width),
		bar(report, frame),
		...(frame.height >= MIN_HEIGHT_FOR_BLANK_LINE ? [""] : []),
		...packIntoLines(legend, width),
	];
}
