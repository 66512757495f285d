// The top of the view: the total, and the window as one stacked bar.
import type { ThemeColor } from "@earendil-works/pi-coding-agent";
import { visibleWidth } from "@earendil-works/pi-tui";
import type { Saved } from "@pi-lean/core/cost/ledger";
import { formatCount, printable, shortCount, sum } from "@pi-lean/core/text";
import { type Frame, leftAndRight, packIntoLines } from "@pi-lean/core/ui";
import { apportion } from "../measure/apportion.ts";
import type { Report } from "../measure/build-report.ts";
import { CATEGORIES } from "../measure/row.ts";
import { describeSaved, describeTotal, type LegendKey, legendOf } from "./text-and-json.ts";

/** Each part has its own fill, so the bar reads without colour. */
const STYLES: Record<LegendKey, [fill: string, color: ThemeColor]> = {
	base: ["▄", "muted"],
	context: ["▒", "success"],
	skills: ["▓", "warning"],
	tools: ["░", "mdLink"],
	messages: ["█", "accent"],
	free: ["·", "dim"],
	compaction: ["┃", "error"],
};
const MIN_WIDTH_FOR_FULL_NAMES = 60;
const MIN_ROOM_FOR_MODEL = 16;
const MIN_HEIGHT_FOR_BLANK_LINE = 24;

const cellOf = (key: LegendKey, { theme }: Frame): string => theme.fg(STYLES[key][1], STYLES[key][0]);

function bar({ categories, total, window, compactsAt }: Report, frame: Frame): string {
	const { width } = frame;
	const barTokens = Math.max(window, total, 1);
	const sizes = CATEGORIES.map((category) => categories[category]);
	// Every category that has any tokens gets at least one cell.
	const leastCells = sizes.map((size) => Math.sign(size));
	const extraCells = apportion(
		Math.max(0, Math.round((width * total) / barTokens) - sum(leastCells)),
		sizes.map((size) => Math.max(0, size - barTokens / width)),
	);
	const cells = CATEGORIES.flatMap((key, index) =>
		Array<LegendKey>((leastCells[index] ?? 0) + (extraCells[index] ?? 0)).fill(key),
	);
	while (cells.length < width) cells.push("free");
	if (compactsAt !== undefined) cells[Math.min(width - 1, Math.floor((width * compactsAt) / barTokens))] = "compaction";
	return cells.map((key) => cellOf(key, frame)).join("");
}

export function card(report: Report, saved: Saved | undefined, frame: Frame): string[] {
	const { width, theme } = frame;
	const isWide = width >= MIN_WIDTH_FOR_FULL_NAMES;
	const legend = legendOf(report).map(({ key, name, tokens }) => {
		const label = isWide ? name : name.replace(/ .*/, "");
		return `${cellOf(key, frame)} ${theme.fg("muted", label)} ${shortCount(tokens)}`;
	});
	const saving = saved && describeSaved(saved);
	if (saving) legend.push(theme.fg(saved.cost < 0 || saved.tokens < 0 ? "warning" : "success", saving));
	const figures = describeTotal(report, isWide ? formatCount : shortCount);
	const model =
		width - visibleWidth(figures) > MIN_ROOM_FOR_MODEL ? theme.fg("muted", ` · ${printable(report.model)}`) : "";
	const title = theme.bold(theme.fg("accent", "xray")) + model;
	return [
		leftAndRight(title, theme.bold(figures), width),
		bar(report, frame),
		...(frame.height >= MIN_HEIGHT_FOR_BLANK_LINE ? [""] : []),
		...packIntoLines(legend, width),
	];
}
