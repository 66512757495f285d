import { DAY_MS, shortCount } from "@pi-lean/core/text";
import { addSums, noSums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { bar, columns, costCell, dateOf, measureFor, type Page } from "./page.ts";

const MAX_ROWS = 31;
const MAX_BAR_WIDTH = 60;
const WIDTHS = [10, 7];
const weekday = new Intl.DateTimeFormat("en-US", { weekday: "short", timeZone: "UTC" });

/** From the first day on which anything was spent to the last. Over a month of them share their rows. */
export function dayChart({ days, total }: CostReport, { width, paint }: Page): string[] {
	const [first = 0, last = 0] = [days[0]?.day, days.at(-1)?.day];
	const daysInRow = Math.ceil((last - first + 1) / MAX_ROWS);
	const rows = Array.from({ length: Math.ceil((last - first + 1) / daysInRow) }, noSums);
	for (const sums of days) addSums(rows[Math.floor((sums.day - first) / daysInRow)] ?? noSums(), sums);
	const measure = measureFor(total);
	const highest = Math.max(...rows.map(measure));
	const lines = rows.map((row, at) => {
		const day = first + at * daysInRow;
		const label = `${dateOf(day)}${daysInRow === 1 ? ` ${weekday.format(day * DAY_MS)}` : ""} `;
		if (row.tokens === 0 && row.cost === 0) return paint("dim", columns(["·", ""], WIDTHS) + label.trimEnd());
		const start = columns([costCell(row), shortCount(row.tokens)], WIDTHS) + label;
		const length = bar(measure(row) / highest, Math.min(MAX_BAR_WIDTH, width - start.length));
		return length ? start + paint("accent", length) : start.trimEnd();
	});
	const title = daysInRow === 1 ? "By day" : `By ${daysInRow} days, from`;
	return [paint("muted", columns(["cost", "tokens"], WIDTHS)) + paint("bold", title), ...lines];
}
