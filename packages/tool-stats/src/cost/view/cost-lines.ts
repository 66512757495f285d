// The cost report as lines, for the view, for plain text and for the shell alike. The first twenty lines have the total,
// the largest causes and the best advice.
import { formatDollars, printable, withGaps } from "@pi-lean/core/text";
import { describeSavings } from "../../screen/describe-savings.ts";
import { heading, type Page, paragraphs } from "../../screen/page.ts";
import type { Advice } from "../summary/advise.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { causeRows, conversationRows, modelRows, projectRows, type Row, reasoningRows, shortened } from "./rows.ts";
import { actionsOf, describeSpent, METHOD, sentencesOf } from "./sentences.ts";
import { aligned, table, timeChart } from "./tables.ts";

const LARGEST_CAUSES = 3;
const MAX_ROWS = 10;
const MAX_CAUSE_DETAILS = 8;
const MAX_SUB_AGENTS = 3;
/** How many pieces of advice the usage report opens with. */
const BRIEF_ADVICE = 2;
const AMOUNT_WIDTH = 10;

/** A step that is too long for a line is broken before its command, so that the command stays whole. */
function adviceLines(advice: Advice, { paint, wrap, width }: Page): string[] {
	const amount = aligned([formatDollars(advice.cost)], [AMOUNT_WIDTH]);
	const room = width - amount.length;
	const steps = actionsOf(advice)
		.map((step) => `→ ${step}`)
		.flatMap((step) => (step.length > room ? step.replace(": ", ":\n  ").split("\n") : step));
	return [advice.text, ...steps]
		.flatMap((line) => wrap(printable(line), room))
		.map((line, at) => (at === 0 ? paint("warning", amount) : " ".repeat(amount.length)) + line);
}

function withLargestDetail({ subRows: [detail] = [], ...row }: Row): Row {
	if (!detail || detail.cost <= 0) return row;
	return { ...row, name: `${row.name} (${detail.name}: ${formatDollars(detail.cost)})` };
}

export function costLines(report: CostReport, page: Page): string[] {
	const { total, conversations } = report;
	const sentences = sentencesOf(report);
	const warnings = sentences.warnings.flatMap((warning) => paragraphs([`! ${warning}`], "warning", page));
	const plans = paragraphs(sentences.plans, "text", page);
	if (conversations.length === 0) return withGaps([paragraphs([sentences.empty], "text", page), plans, warnings]);
	const causes = causeRows(report);
	const advice = report.advice.flatMap((each) => adviceLines(each, page));
	const shortTable = (title: string, rows: Row[], maxSubRows = 0) =>
		table(title, shortened(rows, MAX_ROWS, maxSubRows), total, page);
	return withGaps([
		[
			page.paint("bold", sentences.total),
			...paragraphs([sentences.charged, sentences.change, sentences.unpriced], "text", page),
			...(warnings.length > 0 ? [page.paint("warning", "! The report has warnings, below the advice.")] : []),
		],
		table("Largest causes", causes.slice(0, LARGEST_CAUSES).map(withLargestDetail), total, page),
		advice.length > 0 ? [heading("Advice", "a command with / is typed in pi", page), ...advice] : [],
		warnings,
		plans,
		paragraphs(describeSavings(total.saved, report.bulkRead), "text", page),
		timeChart(report, page),
		shortTable("Causes", causes, MAX_CAUSE_DETAILS),
		shortTable("Reasoning, by level", reasoningRows(report)),
		shortTable("Projects", projectRows(report)),
		shortTable("Models", modelRows(report)),
		shortTable("Sessions", conversationRows(report, true), MAX_SUB_AGENTS),
		paragraphs([METHOD], "muted", page),
	]);
}

/** The total and the best advice, for the top of the usage report. */
export function briefCostLines(report: CostReport, page: Page): string[] {
	const { total, advice, query } = report;
	if (total.requests === 0) return [];
	return [
		heading("Spending", `${query.period.label} · ${describeSpent(total)}`, page),
		...paragraphs([sentencesOf(report).charged], "text", page),
		...advice.slice(0, BRIEF_ADVICE).flatMap((each) => adviceLines(each, page)),
		...paragraphs(["/tool-stats cost has the whole bill, and /tool-stats budget 20 caps a day."], "muted", page),
	];
}
