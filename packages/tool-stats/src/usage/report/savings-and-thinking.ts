// The two sections on what the other packages report: tokens kept out, and thinking levels.

import { formatCount, printable, sum } from "@pi-lean/core/text";
import { alignRight, fit } from "@pi-lean/core/ui";
import type { EventTotals } from "./sum-reported-events.ts";
import { chartFor, MIN_NAME_WIDTH, type ReportPage } from "./table.ts";

const FIGURE_WIDTH = 12;

function section(titles: string[], rows: EventTotals[], figuresOf: (row: EventTotals) => string[], page: ReportPage) {
	const { width, paint } = page;
	const [title = "", ...columns] = titles;
	const chart = chartFor(page);
	const name = (text: string) =>
		fit(text, Math.max(MIN_NAME_WIDTH, width - columns.length * FIGURE_WIDTH - chart.width - 2));
	const figures = (cells: string[]) => cells.map((cell) => alignRight(cell, FIGURE_WIDTH)).join("");
	const line = (row: EventTotals) =>
		`${name(printable(row.name))}${figures(figuresOf(row))}  ${paint("accent", chart.of(row.perDay))}`;
	const head = paint("bold", name(title)) + paint("muted", `${figures(columns)}  ${chart.title}`);
	return rows.length > 0 ? [head, ...rows.map(line)] : [];
}

export function savingsLines(page: ReportPage): string[] {
	const figuresOf = ({ count, total }: EventTotals) => [formatCount(count), formatCount(total)];
	return section(["Kept out of the context", "times", "tokens"], page.report.savings, figuresOf, page);
}

export function thinkingLines(page: ReportPage): string[] {
	const all = sum(page.report.thinking.map(({ count }) => count));
	const figuresOf = ({ count }: EventTotals) => [formatCount(count), `${Math.round((100 * count) / all)}%`];
	return section(["Thinking levels", "prompts", "share"], page.report.thinking, figuresOf, page);
}
