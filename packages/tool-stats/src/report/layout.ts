// The report as lines, for the view and for plain text alike.

import { formatSaved, isNothing, SAVED_MEANS } from "@pi-lean/core/cost/ledger";
import { formatCount, formatDollars, plural, printable, shortCount, sum } from "@pi-lean/core/text";
import { alignRight, wrapText } from "@pi-lean/core/ui";
import { CONVERSATIONS_NEEDED } from "../log/tally.ts";
import { describeDays } from "../period/days.ts";
import { DAYS_NEEDED, type JudgedItem } from "../verdicts/judge.ts";
import type { Report } from "./build-report.ts";
import { describeBulkRead } from "./describe-bulk-read.ts";
import { savingsLines, thinkingLines } from "./savings-and-thinking.ts";
import { COLUMNS, lastUse, type Page, table } from "./table.ts";

const KIND_NAMES: Record<string, string> = { mcp: "MCP server" };
const INDENT = 8;
const SAVINGS_NOTE =
	"Estimated tokens, each counted once, less what was read or recalled afterwards. It is room, and not money.";

export function describePeriod({ days, resources }: Report): string {
	const uses = sum(resources.filter(({ kind }) => kind !== "extension" && kind !== "mcp").map((each) => each.uses));
	return `${describeDays(days)} · ${formatCount(uses)} ${uses === 1 ? "use" : "uses"}`;
}

const paragraph = (text: string, color: "muted" | "warning" | "text", { width, paint }: Page): string[] =>
	wrapText(text, width).map((line) => paint(color, line));

function perMonth(tokens: number, { monthly }: Report): string {
	if (!monthly || tokens === 0) return "";
	const { dollarsPerToken, requests } = monthly;
	return ` · ${dollarsPerToken > 0 ? formatDollars(tokens * dollarsPerToken) : `${shortCount(tokens * requests)} tokens`} a month`;
}

function candidateLines(row: JudgedItem, page: Page): string[] {
	const { paint, width, report } = page;
	const used = row.lastUsed === undefined ? "never used" : `last used ${lastUse(row, report)} ago`;
	const kind = `${row.explicitOnly ? "explicit-only " : ""}${KIND_NAMES[row.kind] ?? row.kind}`;
	const what = wrapText(
		printable(
			`${row.name} · ${kind}${row.ext ? ` of ${row.ext}` : ""} · ${used}${perMonth(row.tokensPerRequest, report)}`,
		),
		width - INDENT,
	);
	const how = wrapText(printable(`→ ${row.turnOff}`), width - INDENT).map((line) => paint("muted", line));
	const cost = paint("warning", alignRight(formatCount(row.tokensPerRequest), INDENT - 2));
	return [...what, ...how].map((line, index) => (index === 0 ? `${cost}  ` : " ".repeat(INDENT)) + line);
}

function pruneSection(page: Page): string[] {
	const { report, paint } = page;
	const all = report.resources.filter(({ turnOff }) => turnOff);
	const [costly, free] = [
		all.filter((row) => row.tokensPerRequest > 0),
		all.filter((row) => row.tokensPerRequest === 0),
	];
	const saving = sum(costly.map(({ tokensPerRequest }) => tokensPerRequest));
	const rate = report.monthly
		? ` A month is ${formatCount(report.monthly.requests)} requests, at your recent rate.`
		: "";
	const tooNewCount = report.resources.filter(({ verdict }) => verdict === "too new to tell").length;
	const rule = `Unused means no use while on offer for ${DAYS_NEEDED} days and ${CONVERSATIONS_NEEDED} conversations.${rate}`;
	return [
		paint("bold", "Prune candidates") +
			paint(
				"muted",
				costly.length > 0
					? ` · ~${formatCount(saving)} tokens a request${perMonth(saving, report)}`
					: " · none that cost tokens",
			),
		...costly.flatMap((row) => candidateLines(row, page)),
		...(free.length > 0
			? ["", paint("bold", "Unused, but free"), ...free.flatMap((row) => candidateLines(row, page))]
			: []),
		...paragraph(tooNewCount > 0 ? `${rule} Too new to tell: ${tooNewCount}.` : rule, "muted", page),
	];
}

function savedSection(page: Page): string[] {
	const { saved } = page.report;
	const sentences = [
		!isNothing(saved) && `pi-lean saved ${formatSaved(saved)} in this conversation (${SAVED_MEANS}).`,
		describeBulkRead(saved.bulkRead),
	];
	return sentences.flatMap((sentence) => (sentence ? paragraph(sentence, "text", page) : []));
}

export function reportLines(page: Page): string[] {
	const { report, paint } = page;
	const { cost, calls, uses, errors, blocked, nested, tokens, time, last } = COLUMNS;
	const ofKind = (...kinds: string[]) => report.resources.filter(({ kind }) => kinds.includes(kind));
	const section = (title: string, rows: JudgedItem[], columns: Parameters<typeof table>[2]) =>
		rows.length > 0 ? table(title, rows, columns, page) : [];
	const isIdle = (tool: JudgedItem) => tool.uses === 0 && tool.tokensPerRequest === 0;
	const idle = ofKind("tool").filter(isIdle).length;
	const sections = [
		report.problems.flatMap((problem) => paragraph(`! ${problem}`, "warning", page)),
		report.isEmpty
			? paragraph("No use is recorded yet. /tool-stats import fills the report from pi's session files.", "text", page)
			: [],
		savedSection(page),
		pruneSection(page),
		[
			...section(
				"Tools",
				ofKind("tool").filter((tool) => !isIdle(tool)),
				[cost, calls, errors, blocked, nested, tokens, time, last],
			),
			...(idle > 0 ? paragraph(`and ${plural(idle, "tool")} with no calls and no cost`, "muted", page) : []),
		],
		section("Skills", ofKind("skill"), [cost, uses, last]),
		section("Templates", ofKind("template"), [uses, last]),
		report.seesCommands
			? section("Commands", ofKind("ext-cmd"), [uses, last])
			: [
					paint("bold", "Commands"),
					...paragraph("not tracked: this version of pi does not let them be seen", "muted", page),
				],
		section("Extensions, servers", ofKind("extension", "mcp"), [cost, uses, errors, tokens, last]),
		paragraph(
			"cost: estimated tokens in every request. tokens: estimated tokens returned. last: days ago.",
			"muted",
			page,
		),
		[...savingsLines(page), ...(report.savings.length > 0 ? paragraph(SAVINGS_NOTE, "muted", page) : [])],
		thinkingLines(page),
	];
	return sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}
