// The rows of the report's tables, for the screen and for every format of export.
import { MISS_REASONS, PARTS } from "@pi-lean/core/cost/ledger";
import { formatCount, groupBy, printable, sum } from "@pi-lean/core/text";
import { type CalendarUnit, dateOf, firstDayOf } from "../../period/calendar.ts";
import { type Amount, addSums, type CauseSum, costliestFirst, noSums, type Sums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import type { SessionRow } from "../summary/conversations.ts";
import { lastPartOf } from "../summary/query.ts";
import { folderName } from "./page.ts";

/** `name` is safe to print on a terminal. */
export interface Row extends Amount, Partial<Pick<Sums, "requests" | "subscriptionCost">> {
	name: string;
	/** Shares of this row, such as a conversation's sub-agents. */
	parts?: Row[];
	/** The row stands for all the smaller ones. */
	isRest?: boolean;
	session?: SessionRow;
}

const MAX_CHART_ROWS = 31;
const REASON_NAMES = new Map(Object.entries(MISS_REASONS));

const isVisible = ({ cost, tokens }: Amount): boolean => cost >= 0.0005 || tokens >= 1;

function rowForAll(name: string, rows: Row[]): Row {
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

/** Keeps the first rows and the first parts of each, and adds a row for all the others. */
export function shortened(rows: Row[], maxRows: number, maxParts = 0): Row[] {
	const shown = rows.length > maxRows + 1 ? rows.slice(0, maxRows) : rows;
	const rest = rows.slice(shown.length);
	return [
		...shown.map((row) => ({ ...row, parts: row.parts && shortened(row.parts, maxParts) })),
		...(rest.length > 0 ? [{ ...rowForAll(`and ${formatCount(rest.length)} more`, rest), isRest: true }] : []),
	];
}

export function causeRows({ causes }: CostReport): Row[] {
	const partOf = ({ group, detail = "", cost, tokens }: CauseSum): Row => ({
		name:
			(group === "cache miss" && REASON_NAMES.get(detail)) ||
			(detail === PARTS.standing ? "system prompt and tools" : printable(detail)),
		cost,
		tokens,
	});
	const rows = [...groupBy(causes, ({ group }) => group)].map(([group, members]) => ({
		...rowForAll(group === "cache miss" ? "cache misses" : group, members),
		parts: members.filter((cause) => cause.detail !== undefined && isVisible(cause)).map(partOf),
	}));
	return rows.sort(costliestFirst);
}

/** Empty where no model reasoned. A session that names no level counts as `off`, as pi takes it. */
export const reasoningRows = ({ reasoning }: CostReport): Row[] =>
	reasoning.some(isVisible)
		? reasoning.map(({ name, cost, tokens, requests }) => ({
				name: name === "off" ? "off, or not recorded" : printable(name),
				cost,
				tokens,
				requests,
			}))
		: [];

export const projectRows = ({ projects }: CostReport): Row[] =>
	projects.map((row) => ({ ...row, name: folderName(row.name) }));

export const modelRows = ({ models }: CostReport): Row[] =>
	models.map((row) => ({ ...row, name: printable(row.name) }));

/** A session's title comes from its prompt. pi's ids start with a time, so it is their end that tells them apart. */
export const sessionTitle = ({ name, header }: SessionRow, withPrompts: boolean): string =>
	withPrompts ? name : `session ${header.id.slice(-8)}`;

export function conversationRows({ conversations }: CostReport, withPrompts: boolean): Row[] {
	return conversations.map(({ session, subAgents, ...total }) => {
		const place = `${dateOf(session.lastDay).slice("2026-".length)} ${lastPartOf(session.project)}`;
		return {
			...total,
			name: printable(`${place}  ${sessionTitle(session, withPrompts)}`),
			session,
			parts: subAgents.map((each) => ({
				...each,
				name: printable(`sub-agent: ${sessionTitle(each, withPrompts)}`),
				session: each,
			})),
		};
	});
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
		const row = { ...noSums(), day, name: unit === "month" ? dateOf(day).slice(0, "2026-12".length) : dateOf(day) };
		for (const sums of byFirstDay.get(day) ?? []) addSums(row, sums);
		rows.push(row);
	}
	return { unit, rows };
}
