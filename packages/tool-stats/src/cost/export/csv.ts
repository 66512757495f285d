// One table with all rows of all sections. The rows of a section that have no `part_of` add up to its total.
import { stringify } from "csv-stringify/sync";
import { describeDates } from "../../period/period.ts";
import { chargedOf } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { flattened, type Row } from "../view/rows.ts";
import { sectionsOf } from "./sections.ts";

export const CSV_COLUMNS = [
	"section",
	"name",
	"part_of",
	"cost_usd",
	"charged_usd",
	"subscription_usd",
	"tokens",
	"requests",
];

const dollars = (amount: number): number => Number(Math.max(0, amount).toFixed(6));

function recordOf(section: string, row: Row): unknown[] {
	const { name, parentName, cost, subscriptionCost, tokens, requests } = row;
	const split = subscriptionCost === undefined ? [null, null] : [chargedOf(row), subscriptionCost].map(dollars);
	return [section, name, parentName, dollars(cost), ...split, Math.round(tokens), requests];
}

export function costAsCsv(report: CostReport, withPrompts: boolean): string {
	const { period } = report.query;
	const sections = [
		{ kind: "total", rows: [{ ...report.total, name: describeDates(period) }] },
		{
			kind: "previous",
			rows: period.previous ? [{ ...report.previousTotal, name: describeDates(period.previous) }] : [],
		},
		...sectionsOf(report, withPrompts),
	];
	const records = sections.flatMap(({ kind, rows }) => flattened(rows).map((row) => recordOf(kind, row)));
	// A spreadsheet would run a name that starts with `=`, and some split cells at a semicolon or a tab.
	const text = stringify([CSV_COLUMNS, ...records], { escape_formulas: true, quoted_match: /[;\t]/ });
	// Excel reads a file as UTF-8 only if it has a byte order mark.
	return /^\p{ASCII}*$/u.test(text) ? text : `\uFEFF${text}`;
}
