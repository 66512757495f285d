// The cost report as lines, for the view, for plain text and for the shell alike. The first twenty lines have the total,
// the largest causes and the best advice.
import { formatDollars, printable } from "@pi-lean/core/text";
import type { Advice } from "../summary/advise.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { columns, type Page, paragraph, withGaps } from "./page.ts";
import { causeRows, conversationRows, modelRows, projectRows, type Row, reasoningRows, shortened } from "./rows.ts";
import {
	describeChange,
	describeCharged,
	describeEmpty,
	describePlans,
	describeSavings,
	describeSkipped,
	describeSpent,
	describeTotal,
	describeUnpriced,
	METHOD,
	present,
} from "./sentences.ts";
import { table, timeChart } from "./tables.ts";

const LARGEST_CAUSES = 3;
const MAX_ROWS = 10;
const MAX_CAUSE_PARTS = 8;
const MAX_SUB_AGENTS = 3;
/** The pieces of advice that the report on uses opens with. */
const BRIEF_ADVICE = 2;
const AMOUNT_WIDTH = 10;

const paragraphs = (sentences: string[], page: Page): string[] =>
	sentences.flatMap((sentence) => paragraph(sentence, "text", page));

/** A step that is too long for a line is broken before its command, so that the command stays whole. */
function adviceLines({ cost, text, firstStep, action }: Advice, { paint, wrap, width }: Page): string[] {
	const amount = columns([formatDollars(cost)], [AMOUNT_WIDTH]);
	const room = width - amount.length;
	const steps = present([firstStep, action])
		.map((step) => `→ ${step}`)
		.flatMap((step) => (step.length > room ? step.replace(": ", ":\n  ").split("\n") : step));
	return [text, ...steps]
		.flatMap((line) => wrap(printable(line), room))
		.map((line, at) => (at === 0 ? paint("warning", amount) : " ".repeat(amount.length)) + line);
}

function withLargestPart({ parts: [part] = [], ...row }: Row): Row {
	return part && part.cost > 0 ? { ...row, name: `${row.name} (${part.name}: ${formatDollars(part.cost)})` } : row;
}

export function costLines(report: CostReport, page: Page): string[] {
	const { total, advice, conversations } = report;
	const skipped = describeSkipped(report).flatMap((note) => paragraph(`! ${note}`, "warning", page));
	const plans = paragraphs(describePlans(report), page);
	if (conversations.length === 0) return withGaps([paragraphs([describeEmpty(report)], page), plans, skipped]);
	const causes = causeRows(report);
	const shortTable = (title: string, rows: Row[], maxParts = 0) =>
		table(title, shortened(rows, MAX_ROWS, maxParts), total, page);
	const notes = [describeCharged(report), describeChange(report), describeUnpriced(report)];
	const warning = skipped.length > 0 ? [page.paint("warning", "! The report has warnings, below the advice.")] : [];
	return withGaps([
		[page.paint("bold", describeTotal(report)), ...paragraphs(present(notes), page), ...warning],
		table("Largest causes", causes.slice(0, LARGEST_CAUSES).map(withLargestPart), total, page),
		advice.length > 0
			? [
					page.paint("bold", "Advice") + page.paint("muted", " · a command with / is typed in pi"),
					...advice.flatMap((each) => adviceLines(each, page)),
				]
			: [],
		skipped,
		plans,
		paragraphs(describeSavings(report), page),
		timeChart(report, page),
		shortTable("Causes", causes, MAX_CAUSE_PARTS),
		shortTable("Reasoning, by level", reasoningRows(report)),
		shortTable("Projects", projectRows(report)),
		shortTable("Models", modelRows(report)),
		shortTable("Sessions", conversationRows(report, true), MAX_SUB_AGENTS),
		paragraph(METHOD, "muted", page),
	]);
}

/** The total and the best advice, for the top of the report on uses. */
export function briefCostLines(report: CostReport, page: Page): string[] {
	const { total, advice, query } = report;
	if (total.requests === 0) return [];
	return [
		page.paint("bold", "Spending") + page.paint("muted", ` · ${query.period.label} · ${describeSpent(total)}`),
		...paragraphs(present([describeCharged(report)]), page),
		...advice.slice(0, BRIEF_ADVICE).flatMap((each) => adviceLines(each, page)),
		...paragraph("/tool-stats cost has the whole bill, and /tool-stats budget 20 caps a day.", "muted", page),
	];
}
