// One table of the report, at a given width.
import { visibleWidth } from "@earendil-works/pi-tui";
import { localDay, printable, shortCount, sum } from "@pi-lean/core/text";
import { alignRight, fit } from "@pi-lean/core/ui";
import type { Page } from "../../screen/page.ts";
import { MCP_PREFIX } from "../log/record.ts";
import type { JudgedItem } from "../verdicts/judge.ts";
import type { Report } from "./build-report.ts";

export type ReportPage = Page & { report: Report };

interface Column {
	/** The word above the title. */
	unit?: string;
	title: string;
	of(row: JudgedItem, report: Report): string;
	/** The column is left out when the page is narrower than this. */
	minWidth?: number;
}

/** Short of a full cell, so that the charts of two rows do not run together. */
const BAR_HEIGHTS = "▁▂▃▄▅▆";
export const MIN_NAME_WIDTH = 12;
const MIN_COLUMN_WIDTH = 5;

/** The next unit takes over where the figure would outgrow its column. */
function duration(ms: number): string {
	if (ms < 1000) return `${Math.round(ms)}ms`;
	if (ms < 100_000) return `${(ms / 1000).toFixed(1)}s`;
	return ms < 6_000_000 ? `${Math.round(ms / 60_000)}m` : `${Math.round(ms / 3_600_000)}h`;
}

export function lastUse({ lastUsed }: JudgedItem, { today }: Report): string {
	if (lastUsed === undefined) return "never";
	const ago = today - localDay(lastUsed);
	return ago <= 0 ? "today" : `${ago}d`;
}

const blankIfZero = (count: number, format = shortCount) => (count > 0 ? format(count) : "");

export const COLUMNS = {
	perRequest: { unit: "tokens", title: "/request", of: (row) => blankIfZero(row.tokensPerRequest), minWidth: 70 },
	calls: { title: "calls", of: ({ uses }) => shortCount(uses) },
	uses: { title: "uses", of: ({ uses }) => shortCount(uses) },
	errors: {
		title: "failed",
		of: ({ errors, uses }) => blankIfZero(errors, () => `${Math.max(1, Math.round((100 * errors) / uses))}%`),
	},
	blocked: { title: "blocked", of: ({ blocked }) => blankIfZero(blocked), minWidth: 95 },
	nested: { title: "nested", of: ({ nested }) => blankIfZero(nested), minWidth: 95 },
	returned: { unit: "tokens", title: "returned", of: ({ tokens }) => blankIfZero(tokens) },
	time: { title: "time", of: ({ ms }) => blankIfZero(ms, duration) },
	last: { unit: "last", title: "used", of: lastUse },
} satisfies Record<string, Column>;

/** The small bar chart at the end of each row. Each bar covers the same number of days, and the last one ends today. */
export function chartFor({ report: { days, today }, width }: ReportPage) {
	const maxCells = width >= 110 ? 30 : width >= 80 ? 15 : 10;
	const daysPerCell = Math.ceil(days / maxCells);
	const cells = Math.ceil(days / daysPerCell);
	const title = daysPerCell === 1 ? "by day" : "over time";
	function of(perDay: Map<number, number>): string {
		const counts = Array<number>(cells).fill(0);
		for (const [day, uses] of perDay) {
			const cell = cells - 1 - Math.floor(Math.max(0, today - day) / daysPerCell);
			counts[cell] = (counts[cell] ?? 0) + uses;
		}
		const highest = Math.max(...counts);
		return counts
			.map((count) => (count > 0 ? BAR_HEIGHTS[Math.ceil((BAR_HEIGHTS.length * count) / highest) - 1] : "·"))
			.join("");
	}
	return { title, width: Math.max(cells, title.length), of };
}

function nameOf({ name, kind, ext, explicitOnly }: JudgedItem, { paint }: ReportPage, width: number): string {
	const owner = kind === "mcp" ? "MCP" : ext !== name && !ext?.startsWith(MCP_PREFIX) && ext;
	const notes = [explicitOnly && "explicit only", owner].filter(Boolean).join(", ");
	const whole = printable(name).replaceAll("\t", " ");
	// The names of one MCP server's tools differ only at the end, so it is their start that is cut.
	const cutName = kind === "tool" && whole.includes("__") ? `…${whole.slice(1 - width)}` : fit(whole, width);
	const label = visibleWidth(whole) > width ? cutName : whole;
	const notesFit = notes !== "" && visibleWidth(label) + notes.length + 2 <= width;
	return fit(label + (notesFit ? paint("dim", `  ${printable(notes)}`) : ""), width);
}

export function table(title: string, rows: JudgedItem[], wanted: Column[], page: ReportPage): string[] {
	if (rows.length === 0) return [];
	const { report, width, paint } = page;
	const columns = wanted
		.filter(({ minWidth = 0 }) => width >= minWidth)
		.map((column) => ({ ...column, width: Math.max(column.title.length, MIN_COLUMN_WIDTH) }));
	const chart = chartFor(page);
	const figuresWidth = sum(columns.map((column) => column.width + 1));
	const nameWidth = Math.max(MIN_NAME_WIDTH, width - figuresWidth - chart.width - 2);
	const figures = (cell: (column: Column) => string) =>
		columns.map((each) => ` ${alignRight(cell(each), each.width)}`).join("");
	function line(row: JudgedItem): string {
		if (row.uses > 0 && row.verdict !== "not tracked")
			return `${nameOf(row, page, nameWidth)}${figures((column) => column.of(row, report))}  ${paint("accent", chart.of(row.perDay))}`;
		// A row with no uses keeps only its cost, and has its verdict in the place of the other figures and the chart.
		const [first] = columns;
		const startsWithCost = first?.of === COLUMNS.perRequest.of;
		const cost = startsWithCost ? ` ${alignRight(first.of(row, report), first.width)}` : "";
		const last = row.lastUsed === undefined ? "" : `, last ${lastUse(row, report)} ago`;
		const verdict = (row.verdict === "used" ? "not in these days" : row.verdict) + last;
		const roomForVerdict = figuresWidth + chart.width - cost.length;
		// The verdict may take room from a short name.
		const takenFromName = Math.max(0, verdict.length - roomForVerdict);
		return `${nameOf(row, page, nameWidth - takenFromName)}${cost}  ${paint(row.verdict === "unused" ? "warning" : "dim", verdict)}`;
	}
	const head =
		paint("bold", fit(title, nameWidth)) + paint("muted", `${figures(({ title }) => title)}  ${chart.title}`);
	const units = paint("muted", " ".repeat(nameWidth) + figures(({ unit = "" }) => unit));
	return [units, head, ...rows.toSorted((a, b) => b.uses - a.uses).map(line)];
}
