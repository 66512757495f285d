// The rows of the report's tables, for the screen and for every format of export.
import { homedir } from "node:os";
import { sep } from "node:path";
import { MISS_REASONS, PARTS } from "@pi-lean/core/cost/ledger";
import { dateOf, formatCount, groupBy, printable, sum } from "@pi-lean/core/text";
import { type CalendarUnit, firstDayOf, shortDateOf } from "../../period/calendar.ts";
import { type Amount, addUp, type CauseSum, costliestFirst, type Sums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import type { SessionRow } from "../summary/conversations.ts";
import { lastPartOf } from "../summary/query.ts";

/** `name` is safe to print on a terminal. */
export interface Row extends Amount, Partial<Pick<Sums, "requests" | "subscriptionCost">> {
	name: string;
	/** Shares of this row: a cause's details, or a conversation's sub-agents. */
	subRows?: Row[];
	/** `flattened` sets this on each sub-row. */
	parentName?: string;
	/** The row stands for all the smaller ones. */
	isRest?: boolean;
	session?: SessionRow;
}

const MAX_CHART_ROWS = 31;
const REASON_NAMES = new Map(Object.entries(MISS_REASONS));

/** Less than this would be printed as $0.000 and no tokens. */
const isVisible = ({ cost, tokens }: Amount): boolean => cost >= 0.0005 || tokens >= 1;

/** What is compared in shares and charts: dollars, or tokens where nothing has a price. */
export const measureOf = ({ cost, tokens }: Amount, total: Amount): number => (total.cost > 0 ? cost : tokens);

export const highestOf = (rows: Row[], total: Amount): number =>
	rows.reduce((most, row) => (row.isRest ? most : Math.max(most, measureOf(row, total))), 0);

export const flattened = (rows: Row[]): Row[] =>
	rows.flatMap((row) => [row, ...(row.subRows ?? []).map((subRow) => ({ ...subRow, parentName: row.name }))]);

export const folderName = (path: string): string =>
	printable(`${path}${sep}`.startsWith(`${homedir()}${sep}`) ? `~${path.slice(homedir().length)}` : path);

function sumOfRows(name: string, rows: Row[]): Row {
	const totalOf = (key: "requests" | "subscriptionCost") =>
		rows[0]?.[key] === undefined ? undefined : sum(rows.map((row) => row[key] ?? 0));
	return {
		name,
		cost: sum(rows.map(({ cost }) => cost)),
		tokens: sum(rows.map(({ tokens }) => tokens)),
		requests: totalOf("requests"),
		subscriptionCost: totalOf("subscriptionCost"),
	};
}

/** Keeps the first rows and sub-rows, and sums the rest in an "and 5 more" row. A single extra row is kept as it is. */
export function shortened(rows: Row[], maxRows: number, maxSubRows = 0): Row[] {
	const shown = rows.length > maxRows + 1 ? rows.slice(0, maxRows) : rows;
	const rest = rows.slice(shown.length);
	return [
		...shown.map((row) => ({ ...row, subRows: row.subRows && shortened(row.subRows, maxSubRows) })),
		...(rest.length > 0 ? [{ ...sumOfRows(`and ${formatCount(rest.length)} more`, rest), isRest: true }] : []),
	];
}

export function causeRows({ causes }: CostReport): Row[] {
	function detailRow({ group, detail = "", cost, tokens }: CauseSum): Row {
		const reason = group === "cache miss" ? REASON_NAMES.get(detail) : undefined;
		return {
			name: reason ?? (detail === PARTS.standing ? "system prompt and tools" : printable(detail)),
			cost,
			tokens,
		};
	}
	const rows = [...groupBy(causes, ({ group }) => group)].map(([group, members]) => ({
		...sumOfRows(group === "cache miss" ? "cache misses" : group, members),
		subRows: members.filter((cause) => cause.detail !== undefined && isVisible(cause)).map(detailRow),
	}));
	return rows.sort(costliestFirst);
}

/** Empty where no model reasoned. A session that names no level counts as `off`, as pi takes it. */
export function reasoningRows({ reasoning }: CostReport): Row[] {
	if (!reasoning.some(isVisible)) return [];
	const labelOf = (level: string) => (level === "off" ? "off, or not recorded" : printable(level));
	return reasoning.map(({ name, cost, tokens, requests }) => ({ name: labelOf(name), cost, tokens, requests }));
}

export const projectRows = ({ projects }: CostReport): Row[] =>
	projects.map((row) => ({ ...row, name: folderName(row.name) }));

export const modelRows = ({ models }: CostReport): Row[] =>
	models.map((row) => ({ ...row, name: printable(row.name) }));

/** Without prompts, a session is named by the end of its id, since pi's ids start with a timestamp. */
export const sessionTitle = ({ name, header }: SessionRow, withPrompts: boolean): string =>
	withPrompts ? name : `session ${header.id.slice(-8)}`;

export function conversationRows({ conversations }: CostReport, withPrompts: boolean): Row[] {
	const nameOf = (label: string, session: SessionRow) => printable(label + sessionTitle(session, withPrompts));
	return conversations.map(({ session, subAgents, ...total }) => ({
		...total,
		name: nameOf(`${shortDateOf(session.lastDay)} ${lastPartOf(session.project)}  `, session),
		session,
		subRows: subAgents.map((each) => ({ ...each, name: nameOf("sub-agent: ", each), session: each })),
	}));
}

/** One row for each day, week or month from the first payment to the last. A week is named after its Monday. */
export function timeRows({ days, query }: CostReport): { unit: CalendarUnit; rows: (Sums & Row & { day: number })[] } {
	const firstDay = days[0]?.day ?? 0;
	const lastDay = days.at(-1)?.day ?? -1;
	const span = lastDay - firstDay + 1;
	const unit = query.groupBy ?? (span <= MAX_CHART_ROWS ? "day" : span <= 7 * MAX_CHART_ROWS ? "week" : "month");
	const byFirstDay = groupBy(days, ({ day }) => firstDayOf(unit, day));
	const rows: (Sums & Row & { day: number })[] = [];
	for (let day = firstDayOf(unit, firstDay); days.length > 0 && day <= lastDay; day = firstDayOf(unit, day, 1)) {
		const name = unit === "month" ? dateOf(day).slice(0, "2026-12".length) : dateOf(day);
		rows.push({ ...addUp(byFirstDay.get(day) ?? []), day, name });
	}
	return { unit, rows };
}
