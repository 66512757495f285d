// The cost report as lines, for the view, for plain text and for the shell alike.
import { formatSaved, isNothing, SAVED_MEANS } from "@pi-lean/core/cost/ledger";
import { formatCount, formatDollars, printable, shortCount } from "@pi-lean/core/text";
import { describeBulkRead } from "../../report/describe-bulk-read.ts";
import type { Sums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { dayChart } from "./day-chart.ts";
import { columns, folderName, type Page, paragraph, withGaps } from "./page.ts";
import { causeTable, reasoningTable, sessionName, table } from "./tables.ts";

const METHOD = "The total is what pi recorded. Its division into causes is an estimate.";

const counted = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export const describeSpent = ({ cost, tokens, requests }: Sums): string =>
	`${cost > 0 ? `${formatDollars(cost)} · ` : ""}${shortCount(tokens)} tokens · ${counted(requests, "request")}`;

function totalLines({ total, bulkRead, sessions, subscriptions }: CostReport, page: Page): string[] {
	const notes = [
		!isNothing(total.saved) && `pi-lean saved ${formatSaved(total.saved)} (${SAVED_MEANS}).`,
		describeBulkRead(bulkRead),
		subscriptions.length > 0 &&
			`Dollars for ${subscriptions.join(", ")} are list prices. Under a subscription you do not pay them.`,
		total.unpricedTokens > 0 && `${shortCount(total.unpricedTokens)} tokens went to models with no price.`,
	];
	return [
		page.paint("bold", `Total: ${describeSpent(total)} · ${counted(sessions.length, "session")}`),
		...notes.flatMap((note) => (note ? paragraph(note, "text", page) : [])),
	];
}

function adviceLines({ advice }: CostReport, { paint, wrap, width }: Page): string[] {
	const lines = advice.flatMap(({ cost, text, action }) => {
		const amount = columns([formatDollars(cost)]);
		return wrap(`${text} → ${action}`, width - amount.length).map(
			(line, at) => (at === 0 ? paint("warning", amount) : " ".repeat(amount.length)) + line,
		);
	});
	return lines.length > 0 ? [paint("bold", "Advice"), ...lines] : [];
}

function skippedLines({ skippedLines, skippedFiles, problems }: CostReport, page: Page): string[] {
	const notes = [
		...problems,
		skippedLines > 0 && `Skipped ${counted(skippedLines, "line")}: cut off, or not understood.`,
		skippedFiles.length > 0 &&
			`Skipped ${counted(skippedFiles.length, "file")}${skippedFiles.length > 1 ? ", such as" : ":"} ${skippedFiles[0]}`,
	];
	return notes.flatMap((note) => (note ? paragraph(`! ${note}`, "warning", page) : []));
}

export function costLines(report: CostReport, page: Page): string[] {
	const { total, projects, models, sessions } = report;
	if (sessions.length === 0)
		return withGaps([
			paragraph("pi's session files record no request in this period.", "text", page),
			skippedLines(report, page),
		]);
	return withGaps([
		[...totalLines(report, page), ...skippedLines(report, page)],
		adviceLines(report, page),
		dayChart(report, page),
		causeTable(report, page),
		reasoningTable(report, page),
		table("Projects", projects, ({ name }) => folderName(name), total, page),
		table("Models", models, ({ name }) => printable(name), total, page),
		table("Sessions", sessions, (row) => sessionName(row, page), total, page),
		paragraph(METHOD, "muted", page),
	]);
}
