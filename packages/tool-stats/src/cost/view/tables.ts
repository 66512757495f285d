// Rows as lines of a terminal.
import { formatCount, formatDollars, shortCount } from "@pi-lean/core/text";
import { weekdayOf } from "../../period/calendar.ts";
import type { Amount, Sums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { bar, columns, costCell, measureFor, type Page } from "./page.ts";
import { type Row, timeRows } from "./rows.ts";

/** A narrower page has only one of the last two columns, to keep room for the names. */
const WIDE = 96;
const MIN_WIDTH_FOR_REQUESTS = 78;
const MAX_BAR_WIDTH = 60;

export interface Column {
	title: string;
	/** In a terminal. */
	width: number;
	of(row: Row, total: Amount): string;
}

function shareOf(row: Amount, total: Amount): string {
	const measure = measureFor(total);
	const percent = (100 * measure(row)) / measure(total);
	return percent > 0 ? (percent < 0.5 ? "<1%" : `${Math.round(percent)}%`) : "";
}

export const chargedOf = ({ cost, subscriptionCost = 0 }: Omit<Row, "name">): number =>
	Math.max(0, cost - subscriptionCost);

const COST: Column = { title: "cost", width: 10, of: costCell };
const CHARGED: Column = { title: "charged", width: 10, of: (row) => formatDollars(chargedOf(row)) };
const SHARE: Column = { title: "share", width: 6, of: shareOf };
const TOKENS: Column = {
	title: "tokens",
	width: 7,
	of: ({ tokens }) => (tokens >= 1 ? shortCount(Math.round(tokens)) : ""),
};
const REQUESTS: Column = { title: "requests", width: 9, of: ({ requests = 0 }) => formatCount(requests) };

/** The columns that these rows have figures for. What was charged is shown only if a subscription covered something. */
export function columnsFor([row]: Row[], total: Sums, width = Number.POSITIVE_INFINITY): Column[] {
	const hasCharged = total.subscriptionCost > 0 && row?.subscriptionCost !== undefined;
	const hasRequests = row?.requests !== undefined && width >= (hasCharged ? WIDE : MIN_WIDTH_FOR_REQUESTS);
	return [COST, ...(hasCharged ? [CHARGED] : []), SHARE, TOKENS, ...(hasRequests ? [REQUESTS] : [])];
}

const cells = (shown: Column[], cellOf: (column: Column) => string): string =>
	columns(
		shown.map(cellOf),
		shown.map(({ width }) => width),
	);

/** A line for the title, and one for each row and for each of its parts. */
export function table(title: string, rows: Row[], total: Sums, { paint, width }: Page): string[] {
	if (rows.length === 0) return [];
	const shown = columnsFor(rows, total, width);
	const line = (row: Row, indent = "") => cells(shown, (column) => column.of(row, total)) + indent + row.name;
	return [
		paint(
			"muted",
			cells(shown, (column) => column.title),
		) + paint("bold", title),
		...rows.flatMap((row) => [
			row.isRest ? paint("muted", line(row)) : line(row),
			...(row.parts ?? []).map((part) => paint("muted", line(part, "  "))),
		]),
	];
}

export function timeChart(report: CostReport, { width, paint }: Page): string[] {
	const { total } = report;
	const { unit, rows } = timeRows(report);
	const shown = columnsFor(rows, total).filter((column) => column !== SHARE && column !== REQUESTS);
	const measure = measureFor(total);
	const highest = rows.reduce((most, row) => Math.max(most, measure(row)), 0);
	const lines = rows.map((row) => {
		const label = unit === "day" ? `${row.name} ${weekdayOf(row.day)}` : row.name;
		if (row.tokens === 0 && row.cost === 0)
			return paint("dim", cells(shown, (column) => (column === COST ? "·" : "")) + label);
		const start = cells(shown, (column) => column.of(row, total)) + label;
		const length = bar(measure(row) / highest, Math.min(MAX_BAR_WIDTH, width - start.length - 1));
		return length ? `${start} ${paint("accent", length)}` : start;
	});
	return [
		paint(
			"muted",
			cells(shown, (column) => column.title),
		) + paint("bold", `By ${unit}`),
		...lines,
	];
}
