// The HTML report's SVG charts. Horizontal positions are percentages, so a chart scales while its text does not.
import { shortCount } from "@pi-lean/core/text";
import { shortDollars } from "../../screen/page.ts";
import type { Sums } from "../scan/sums.ts";
import { highestOf, measureOf, type Row } from "../view/rows.ts";
import { html, type Markup } from "./markup.ts";

const TOP = 18;
const PLOT_HEIGHT = 150;
const AXIS_HEIGHT = 24;
/** The share of the width that is kept for the figures of the vertical axis. */
const LEFT_PERCENT = 7;
const MAX_COLUMN_PERCENT = 10;
/** How much of its slot a column fills. The rest is the gap to its neighbours. */
const COLUMN_SHARE = 0.74;
const MAX_LABELS = 6;
const GRID_LINES = 4;

const rounded = (value: number): number => Number(value.toFixed(2));

/** The least of 1, 2 or 5 times a power of ten that covers `highest` with the grid's lines. */
function gridStep(highest: number): number {
	const least = highest / GRID_LINES;
	const power = 10 ** Math.floor(Math.log10(least));
	return ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
}

export function columnChart(title: string, rows: Row[], total: Sums): Markup {
	const format = total.cost > 0 ? shortDollars : shortCount;
	const highest = highestOf(rows, total) || 1;
	const step = gridStep(highest);
	const steps = Math.ceil(highest / step);
	const yOf = (value: number) => rounded(TOP + PLOT_HEIGHT * (1 - value / (steps * step)));
	const slot = (100 - LEFT_PERCENT) / rows.length;
	const width = Math.min(COLUMN_SHARE * slot, MAX_COLUMN_PERCENT);
	const grid = Array.from({ length: steps + 1 }, (_, line) => {
		const y = yOf(line * step);
		return html`<line x1="0" x2="100%" y1="${y}" y2="${y}"/><text x="0" y="${y - 4}">${format(line * step)}</text>`;
	});
	const labelEvery = Math.ceil(rows.length / MAX_LABELS);
	const columns = rows.map((row, at) => {
		const middle = LEFT_PERCENT + (at + 0.5) * slot;
		const amount = measureOf(row, total);
		const charged = amount - (row.subscriptionCost ?? 0);
		const segment = (cssClass: string, from: number, to: number) =>
			to > from &&
			html`<rect class="${cssClass}" x="${rounded(middle - width / 2)}%" width="${rounded(width)}%" y="${yOf(to)}" height="${rounded(yOf(from) - yOf(to))}"/>`;
		const isLabelled = at % labelEvery === Math.floor((labelEvery - 1) / 2);
		// A date loses its year, and a month keeps it.
		const label = row.name.replace(/^\d{4}-(?=\d\d-)/, "");
		return html`<g><title>${row.name}: ${format(amount)}</title>${[
			segment("charged", 0, charged),
			segment("covered", charged, amount),
			isLabelled &&
				html`<text x="${rounded(middle)}%" y="${TOP + PLOT_HEIGHT + 17}" text-anchor="middle">${label}</text>`,
		]}</g>`;
	});
	return html`<svg role="img" aria-label="${title}" width="100%" height="${TOP + PLOT_HEIGHT + AXIS_HEIGHT}">${grid}${columns}</svg>`;
}

/** One bar of a chart whose names and figures stand in a table. `highest` is the amount that gets the full width. */
export function horizontalBar(row: Row, highest: number, total: Sums): Markup {
	const percentOf = (value: number) => rounded(highest > 0 ? (100 * Math.max(0, value)) / highest : 0);
	const covered = percentOf(row.subscriptionCost ?? 0);
	const rest = rounded(Math.max(0, percentOf(measureOf(row, total)) - covered));
	// A cause's row has no `subscriptionCost`, so its bar is not divided into charged and covered by a subscription.
	const cssClass = row.subscriptionCost === undefined && total.subscriptionCost > 0 ? "both" : "charged";
	return html`<svg aria-hidden="true" width="100%" height="10"><rect class="${cssClass}" width="${rest}%" height="10"/>${
		covered > 0 && html`<rect class="covered" x="${rest}%" width="${covered}%" height="10"/>`
	}</svg>`;
}
