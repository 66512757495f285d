// The sections and notes that the exported reports share.
import { homedir } from "node:os";
import { sep } from "node:path";
import { dateOf, localDay, printable } from "@pi-lean/core/text";
import { compact } from "es-toolkit";
import { clockTime } from "../../period/calendar.ts";
import { describeDates } from "../../period/period.ts";
import { describeSavings } from "../../screen/describe-savings.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import {
	causeRows,
	conversationRows,
	modelRows,
	projectRows,
	type Row,
	reasoningRows,
	shortened,
	timeRows,
} from "../view/rows.ts";
import { METHOD, sentencesOf } from "../view/sentences.ts";

/** Tells an earlier report, which may be overwritten, from any other file. */
export const REPORT_MARK = "Made by pi-tool-stats";
const MAX_ROWS = 15;
const MAX_SUB_ROWS = 5;

export interface Section {
	kind: "day" | "week" | "month" | "cause" | "project" | "model" | "reasoning" | "session";
	title: string;
	rows: Row[];
}

/** The first section is the one over time. */
export function sectionsOf(report: CostReport, withPrompts: boolean): [Section, ...Section[]] {
	const { unit, rows } = timeRows(report);
	const others: Section[] = [
		{ kind: "cause", title: "By cause", rows: causeRows(report) },
		{ kind: "project", title: "By project", rows: projectRows(report) },
		{ kind: "model", title: "By model", rows: modelRows(report) },
		{ kind: "reasoning", title: "Reasoning, by level", rows: reasoningRows(report) },
		{ kind: "session", title: "By session", rows: conversationRows(report, withPrompts) },
	];
	return [{ kind: unit, title: `By ${unit}`, rows }, ...others.filter((section) => section.rows.length > 0)];
}

export const shortSection = (section: Section): Section => ({
	...section,
	rows: shortened(section.rows, MAX_ROWS, MAX_SUB_ROWS),
});

export function notesOf(report: CostReport): string[] {
	const { plans, unpriced, warnings } = sentencesOf(report);
	return compact([
		...plans,
		...describeSavings(report.total.saved, report.bulkRead),
		unpriced,
		...warnings.map((warning) => warning.replaceAll(homedir() + sep, `~${sep}`)),
		METHOD,
		`${REPORT_MARK} on ${dateOf(localDay(report.time))} at ${clockTime(report.time)}.`,
	]).map(printable);
}

/** The period as dates, since "today" means nothing later. A period with only `--until` starts at its first payment. */
export function datesOf({ query: { period }, days }: CostReport): string {
	const hasStart = period.previous !== undefined;
	return describeDates(hasStart ? period : { ...period, firstDay: days[0]?.day ?? period.lastDay });
}
