import { formatDollars, printable } from "@pi-lean/core/text";
import { compact } from "es-toolkit";
import type { Sums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { flattened, type Row } from "../view/rows.ts";
import { actionsOf, describeScope, sentencesOf } from "../view/sentences.ts";
import { columnsFor } from "../view/tables.ts";
import { datesOf, notesOf, REPORT_MARK, type Section, sectionsOf, shortSection } from "./sections.ts";

/** `$` is escaped too, since some sites take the text between two dollar signs for a formula. */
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
	const nameOf = ({ name, isRest, parentName }: Row) => (parentName ? "↳ " : "") + (isRest ? name : codeCell(name));
	return [
		`## ${title}\n`,
		line([kind, ...columns.map((column) => column.title)]),
		line(["---", ...columns.map(() => "---:")]),
		...flattened(rows).map((row) => line([nameOf(row), ...columns.map(({ of }) => escaped(of(row, total)))])),
	].join("\n");
}

export function costAsMarkdown(report: CostReport, withPrompts: boolean): string {
	const sentences = sentencesOf(report);
	const [overTime, ...others] = sectionsOf(report, withPrompts);
	const advice = report.advice.map((each) => {
		const steps = actionsOf(each).map((step) => `\n  - ${escaped(step)}`);
		return `- **${escaped(formatDollars(each.cost))}** ${escaped(each.text)}${steps.join("")}`;
	});
	const body = compact([
		`**${escaped(sentences.total)}**`,
		...compact([sentences.charged, sentences.change]).map(escaped),
		advice.length > 0 && `## Advice\n\n${advice.join("\n")}`,
		...[overTime, ...others.map(shortSection)].map((section) => tableOf(section, report.total)),
	]);
	const notes = notesOf(report).map((note) => `- ${escaped(note)}`);
	return `${[
		`<!-- ${REPORT_MARK} -->\n# What pi cost: ${escaped(describeScope(report))}`,
		datesOf(report),
		...(report.conversations.length > 0 ? body : [sentences.empty]),
		`## Notes\n\n${notes.join("\n")}`,
	].join("\n\n")}\n`;
}
