// The report as lines, for the view and for plain text alike.

import { describeSaving, isNothing, SAVED_MEANS } from "@pi-lean/core/cost/ledger";
import { cutText, formatCount, formatDollars, plural, printable, shortCount, sum } from "@pi-lean/core/text";
import { alignRight, wrapText } from "@pi-lean/core/ui";
import { describeDays } from "../../period/days.ts";
import { describeBulkRead } from "../../screen/describe-bulk-read.ts";
import { CONVERSATIONS_NEEDED } from "../log/tally.ts";
import { DAYS_NEEDED, type JudgedItem } from "../verdicts/judge.ts";
import type { Report } from "./build-report.ts";
import { savingsLines, thinkingLines } from "./savings-and-thinking.ts";
import { COLUMNS, lastUse, type Page, table } from "./table.ts";

const KIND_NAMES: Record<string, string> = { mcp: "MCP server", "ext-cmd": "command" };
const INDENT = 15;
const MAX_REMOVED_NAMES = 8;
const MAX_NAME_CHARS = 40;
const SAVINGS_NOTE =
	"Estimated tokens, each counted once, less what was read or recalled afterwards. This is room in the context, not money.";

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
	const cost = paint("warning", alignRight(`${formatCount(row.tokensPerRequest)} tokens`, INDENT - 2));
	return [...what, ...how].map((line, index) => (index === 0 ? `${cost}  ` : " ".repeat(INDENT)) + line);
}

function pruneSection(page: Page): string[] {
	const { report, paint } = page;
	const all = report.resources.filter(({ turnOff }) => turnOff);
	const costly = all.filter((row) => row.tokensPerRequest > 0);
	const free = all.filter((row) => row.tokensPerRequest === 0);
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
		!isNothing(saved) && `pi-lean ${describeSaving(saved)} in this conversation (${SAVED_MEANS}).`,
		describeBulkRead(saved.bulkRead),
	];
	return sentences.flatMap((sentence) => (sentence ? paragraph(sentence, "text", page) : []));
}

/** What is not loaded in this pi costs nothing here, so it gets a sentence and no rows. */
function removedSection(page: Page): string[] {
	const removed = page.report.resources.filter(({ verdict }) => verdict === "removed").sort((a, b) => b.uses - a.uses);
	if (removed.length === 0) return [];
	const names = removed
		.slice(0, MAX_REMOVED_NAMES)
		.map(
			({ name, kind, uses }) =>
				`${cutText(name, MAX_NAME_CHARS)} (${KIND_NAMES[kind] ?? kind}, ${plural(uses, "use")})`,
		);
	const rest =
		removed.length > names.length
			? `, and ${removed.length - names.length} more, which /tool-stats json FILE lists`
			: "";
	return paragraph(printable(`Used, but not loaded in this pi: ${names.join(", ")}${rest}.`), "muted", page);
}

export function reportLines(page: Page): string[] {
	const { report, paint } = page;
	const { perRequest, calls, uses, errors, blocked, nested, returned, time, last } = COLUMNS;
	const ofKind = (...kinds: string[]) =>
		report.resources.filter(({ kind, verdict }) => kinds.includes(kind) && verdict !== "removed");
	const section = (title: string, rows: JudgedItem[], columns: Parameters<typeof table>[2]) =>
		rows.length > 0 ? table(title, rows, columns, page) : [];
	const isIdle = (tool: JudgedItem) => tool.uses === 0 && tool.tokensPerRequest === 0;
	const idle = ofKind("tool").filter(isIdle).length;
	const sections = [
		report.problems.flatMap((problem) => paragraph(`! ${problem}`, "warning", page)),
		report.isEmpty
			? paragraph("No use is recorded yet. /tool-stats import fills the report from pi's session files.", "text", page)
			: [],
		report.spendingLines?.(page) ?? [],
		pruneSection(page),
		savedSection(page),
		[
			...section(
				"Tools",
				ofKind("tool").filter((tool) => !isIdle(tool)),
				[perRequest, calls, errors, blocked, nested, returned, time, last],
			),
			...(idle > 0 ? paragraph(`and ${plural(idle, "tool")} with no calls and no cost`, "muted", page) : []),
		],
		section("Skills", ofKind("skill"), [perRequest, uses, last]),
		section("Templates", ofKind("template"), [uses, last]),
		report.seesCommands
			? section("Commands", ofKind("ext-cmd"), [uses, last])
			: [
					paint("bold", "Commands"),
					...paragraph("not tracked: this version of pi does not let them be seen", "muted", page),
				],
		section("Extensions, servers", ofKind("extension", "mcp"), [perRequest, uses, errors, returned, last]),
		[...removedSection(page), ...paragraph("Tokens are estimates. The last use is in days ago.", "muted", page)],
		[...savingsLines(page), ...(report.savings.length > 0 ? paragraph(SAVINGS_NOTE, "muted", page) : [])],
		thinkingLines(page),
	];
	return sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}
