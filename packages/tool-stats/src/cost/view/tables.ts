// The cost report's tables: causes, reasoning, projects, models and sessions.
import { basename } from "node:path";
import { MISS_REASONS } from "@pi-lean/core/cost/ledger";
import { formatCount, printable, shortCount, sum } from "@pi-lean/core/text";
import { type Amount, addSums, type CauseSum, costliestFirst, noSums, type Sums } from "../scan/sums.ts";
import type { CostReport, Named, SessionRow } from "../summary/build-cost-report.ts";
import { columns, costCell, dateOf, measureFor, type Page } from "./page.ts";

const MAX_ROWS = 10;
const MAX_DETAILS = 8;
/** A narrower page leaves out the requests, to keep room for the names. */
const WIDE = 80;

const REASON_NAMES = new Map(Object.entries(MISS_REASONS));

function cellsOf(row: Amount, total: Amount): string[] {
	const measure = measureFor(total);
	const percent = (100 * measure(row)) / measure(total);
	const share = percent === 0 ? "" : percent < 0.5 ? "<1%" : `${Math.round(percent)}%`;
	return [costCell(row), share, row.tokens >= 1 ? shortCount(Math.round(row.tokens)) : ""];
}

const isVisible = ({ cost, tokens }: Amount): boolean => cost >= 0.0005 || tokens >= 1;

const totalOf = (rows: Amount[]): Amount => ({
	cost: sum(rows.map(({ cost }) => cost)),
	tokens: sum(rows.map(({ tokens }) => tokens)),
});

export function causeTable({ causes, total }: CostReport, { paint }: Page): string[] {
	const groups = [...new Set(causes.map(({ group }) => group))].map((name) => {
		const rows = causes.filter(({ group }) => group === name);
		return { name, ...totalOf(rows), details: rows.filter((row) => row.detail !== undefined && isVisible(row)) };
	});
	const nameOf = ({ group, detail = "" }: CauseSum) =>
		(group === "cache miss" && REASON_NAMES.get(detail)) || printable(detail);
	const detailLine = (row: Amount, name: string) => paint("muted", `${columns(cellsOf(row, total))}  ${name}`);
	const lines = groups.sort(costliestFirst).flatMap(({ name, details, ...amount }) => {
		const shown = details.length > MAX_DETAILS + 1 ? details.slice(0, MAX_DETAILS) : details;
		const rest = details.slice(shown.length);
		return [
			columns(cellsOf(amount, total)) + (name === "cache miss" ? "cache misses, by reason" : name),
			...shown.map((row) => detailLine(row, nameOf(row))),
			...(rest.length > 0 ? [detailLine(totalOf(rest), `and ${formatCount(rest.length)} more`)] : []),
		];
	});
	return [paint("muted", columns(["cost", "share", "tokens"])) + paint("bold", "Causes"), ...lines];
}

export const headLine = (title: string, { paint, width }: Page): string =>
	paint("muted", columns(["cost", "share", "tokens", ...(width >= WIDE ? ["requests"] : [])])) + paint("bold", title);

export const rowLine = (row: Sums, name: string, total: Amount, { width }: Page): string =>
	columns([...cellsOf(row, total), ...(width >= WIDE ? [formatCount(row.requests)] : [])]) + name;

export function sessionName({ name, header, lastDay }: SessionRow, { paint }: Page): string {
	const project = printable(basename(header.cwd.replaceAll("\\", "/")));
	return `${paint("muted", [dateOf(lastDay).slice(5), project].filter(Boolean).join(" "))}  ${printable(name)}`;
}

/** The costliest rows, and one for all the others. */
export function table<Row extends Sums>(
	title: string,
	rows: Row[],
	nameOf: (row: Row) => string,
	total: Amount,
	page: Page,
): string[] {
	const shown = rows.length > MAX_ROWS + 1 ? rows.slice(0, MAX_ROWS) : rows;
	const rest = noSums();
	for (const row of rows.slice(shown.length)) addSums(rest, row);
	const restLine = page.paint(
		"muted",
		rowLine(rest, `and ${formatCount(rows.length - shown.length)} more`, total, page),
	);
	return [
		headLine(title, page),
		...shown.map((row) => rowLine(row, nameOf(row), total, page)),
		...(shown.length < rows.length ? [restLine] : []),
	];
}

/** Nothing where no model reasoned. */
export function reasoningTable({ reasoning, total }: CostReport, page: Page): string[] {
	// A session that names no level counts as `off`, as pi takes it.
	const nameOf = ({ name }: Named) => (name === "off" ? "off, or not recorded" : printable(name));
	return reasoning.some(isVisible) ? table("Reasoning, by level", reasoning, nameOf, total, page) : [];
}
