import { formatDollars, printable } from "@pi-lean/core/text";
import type { Sums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import type { Row } from "../view/rows.ts";
import {
	describeChange,
	describeCharged,
	describeEmpty,
	describeScope,
	describeTotal,
	present,
} from "../view/sentences.ts";
import { columnsFor } from "../view/tables.ts";
import { datesOf, notesOf, REPORT_MARK, type Section, sectionsOf, shortSection } from "./sections.ts";

/** Some sites take the text between two dollar signs for a formula. */
const escaped = (text: string): string => printable(text).replace(/[\\`*_[\]<>&|~$#@]/g, "\\$&");

/** Only in a code span does a name stay free of links, mentions and emoji. */
function codeCell(text: string): string {
	const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
	const fence = "`".repeat(longestRun + 1);
	const padding = longestRun > 0 ? " " : "";
	// A backslash before the bar would cancel the bar's escape in some parsers.
	return fence + padding + text.replace(/(\\?)\|/g, (_, slash) => `${slash && "\\ "}\\|`) + padding + fence;
}

function tableOf({ kind, title, rows }: Section, total: Sums): string {
	const columns = columnsFor(rows, total);
	const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
	const rowLine = (row: Row, indent = "") =>
		line([indent + (row.isRest ? row.name : codeCell(row.name)), ...columns.map(({ of }) => escaped(of(row, total)))]);
	return [
		`## ${title}\n`,
		line([kind, ...columns.map((column) => column.title)]),
		line(["---", ...columns.map(() => "---:")]),
		...rows.flatMap((row) => [rowLine(row), ...(row.parts ?? []).map((part) => rowLine(part, "↳ "))]),
	].join("\n");
}

export function costAsMarkdown(report: CostReport, withPrompts: boolean): string {
	const { total, conversations } = report;
	const [overTime, ...others] = sectionsOf(report, withPrompts);
	const advice = report.advice.map(({ cost, text, firstStep, action }) => {
		const steps = present([firstStep, action]).map((step) => `\n  - ${escaped(step)}`);
		return `- **${escaped(formatDollars(cost))}** ${escaped(text)}${steps.join("")}`;
	});
	const body = present([
		`**${escaped(describeTotal(report))}**`,
		...present([describeCharged(report), describeChange(report)]).map(escaped),
		advice.length > 0 && `## Advice\n\n${advice.join("\n")}`,
		...[overTime, ...others.map(shortSection)].map((section) => tableOf(section, total)),
	]);
	return `${[
		`<!-- ${REPORT_MARK} -->\n# What pi cost: ${escaped(describeScope(report))}`,
		datesOf(report),
		...(conversations.length > 0 ? body : [describeEmpty(report)]),
		`## Notes\n\n${notesOf(report)
			.map((note) => `- ${escaped(note)}`)
			.join("\n")}`,
	].join("\n\n")}\n`;
}
