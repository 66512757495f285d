// Formats rows for a terminal. The shell command lacks pi's functions for measuring text width, so a table puts its
// figures first and the user's text last, where it needs no padding.
import { formatCount, formatDollars, shortCount } from "@pi-lean/core/text";
import { weekdayOf } from "../../period/calendar.ts";
import type { Page } from "../../screen/page.ts";
import { type Amount, chargedOf, type Sums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { flattened, highestOf, measureOf, type Row, timeRows } from "./rows.ts";

/** A narrower page leaves the requests out, to keep room for the names. */
const MIN_WIDTH_FOR_REQUESTS = 78;
const MIN_WIDTH_FOR_REQUESTS_AND_CHARGED = 96;
const MAX_BAR_WIDTH = 60;
const EIGHTHS = " ▏▎▍▌▋▊▉";

interface Column {
	title: string;
	/** In a terminal. */
	width: number;
	of(row: Row, total: Amount): string;
}

function shareOf(row: Amount, total: Amount): string {
	const percent = (100 * measureOf(row, total)) / measureOf(total, total);
	return percent > 0 ? (percent < 0.5 ? "<1%" : `${Math.round(percent)}%`) : "";
}

const costOf = ({ cost, tokens }: Amount): string => (cost === 0 && tokens > 0 ? "no price" : formatDollars(cost));
const tokensOf = ({ tokens }: Amount): string => (tokens >= 1 ? shortCount(Math.round(tokens)) : "");

const COST: Column = { title: "cost", width: 10, of: costOf };
const CHARGED: Column = { title: "charged", width: 10, of: (row) => formatDollars(chargedOf(row)) };
const SHARE: Column = { title: "share", width: 6, of: shareOf };
const TOKENS: Column = { title: "tokens", width: 7, of: tokensOf };
const REQUESTS: Column = { title: "requests", width: 9, of: ({ requests = 0 }) => formatCount(requests) };

/** The columns that these rows have figures for. What was charged is shown only if a subscription covered something. */
export function columnsFor([firstRow]: Row[], total: Sums, width = Number.POSITIVE_INFINITY): Column[] {
	const hasCharged = total.subscriptionCost > 0 && firstRow?.subscriptionCost !== undefined;
	const minWidth = hasCharged ? MIN_WIDTH_FOR_REQUESTS_AND_CHARGED : MIN_WIDTH_FOR_REQUESTS;
	const hasRequests = firstRow?.requests !== undefined && width >= minWidth;
	return [COST, ...(hasCharged ? [CHARGED] : []), SHARE, TOKENS, ...(hasRequests ? [REQUESTS] : [])];
}

/** Right-aligned cells, and the gap after them. */
export const aligned = (cells: string[], widths: number[]): string =>
	`${cells.map((cell, at) => ` ${cell}`.padStart(widths[at] ?? 0)).join("")}  `;

function figures(columns: Column[], cellOf: (column: Column) => string): string {
	const widths = columns.map(({ width }) => width);
	return aligned(columns.map(cellOf), widths);
}

function titleLine(title: string, columns: Column[], { paint }: Page): string {
	const columnTitles = figures(columns, (column) => column.title);
	return paint("muted", columnTitles) + paint("bold", title);
}

/** A bar that fills this share of the width, to the nearest eighth of a cell. */
export function bar(share: number, width: number): string {
	const eighths = share > 0 ? Math.max(1, Math.round(8 * share * Math.max(1, width))) : 0;
	return ("█".repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8]).trimEnd();
}

export function table(title: string, rows: Row[], total: Sums, page: Page): string[] {
	if (rows.length === 0) return [];
	const columns = columnsFor(rows, total, page.width);
	const lines = flattened(rows).map((row) => {
		const line = figures(columns, (column) => column.of(row, total)) + (row.parentName ? "  " : "") + row.name;
		return row.isRest || row.parentName ? page.paint("muted", line) : line;
	});
	return [titleLine(title, columns, page), ...lines];
}

export function timeChart(report: CostReport, page: Page): string[] {
	const { total } = report;
	const { unit, rows } = timeRows(report);
	const columns = columnsFor(rows, total).filter((column) => column !== SHARE && column !== REQUESTS);
	const highest = highestOf(rows, total);
	const lines = rows.map((row) => {
		const label = unit === "day" ? `${row.name} ${weekdayOf(row.day)}` : row.name;
		if (row.tokens === 0 && row.cost === 0)
			return page.paint("dim", figures(columns, (column) => (column === COST ? "·" : "")) + label);
		const start = figures(columns, (column) => column.of(row, total)) + label;
		const drawn = bar(measureOf(row, total) / highest, Math.min(MAX_BAR_WIDTH, page.width - start.length - 1));
		return drawn ? `${start} ${page.paint("accent", drawn)}` : start;
	});
	return [titleLine(`By ${unit}`, columns, page), ...lines];
}
