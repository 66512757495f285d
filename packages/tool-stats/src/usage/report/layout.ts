// The report as lines, for the view and for plain text alike.
import {
	cutText,
	formatCount,
	formatDollars,
	plural,
	pluralWithCommas,
	printable,
	shortCount,
	sum,
	withGaps,
} from "@pi-lean/core/text";
import { alignRight } from "@pi-lean/core/ui";
import { describeDays } from "../../period/period.ts";
import { describeSavings } from "../../screen/describe-savings.ts";
import { heading, paragraphs } from "../../screen/page.ts";
import { CONVERSATIONS_NEEDED } from "../log/tally.ts";
import { DAYS_NEEDED, type JudgedItem } from "../verdicts/judge.ts";
import type { Report } from "./build-report.ts";
import { savingsLines, thinkingLines } from "./savings-and-thinking.ts";
import { COLUMNS, lastUse, type ReportPage, table } from "./table.ts";

const KIND_NAMES: Record<string, string> = { mcp: "MCP server", "ext-cmd": "command" };
const INDENT = 15;
const MAX_REMOVED_NAMES = 8;
const MAX_NAME_CHARS = 40;
const NO_USES = "No use is recorded yet. /tool-stats import fills the report from pi's session files.";
const COMMANDS_UNSEEN = "not tracked: this version of pi does not let them be seen";
const SAVINGS_NOTE =
	"Estimated tokens, each counted once, less what was read or recalled afterwards. This is room in the context, not money.";

export function describePeriod({ days, resources }: Report): string {
	// An extension's or a server's uses are those of its tools and commands, which are counted already.
	const uses = sum(resources.filter(({ kind }) => kind !== "extension" && kind !== "mcp").map((each) => each.uses));
	return `${describeDays(days)} · ${pluralWithCommas(uses, "use")}`;
}

function perMonth(tokens: number, { monthly }: Report): string {
	if (!monthly || tokens === 0) return "";
	const { dollarsPerToken, requests } = monthly;
	return ` · ${dollarsPerToken > 0 ? formatDollars(tokens * dollarsPerToken) : `${shortCount(tokens * requests)} tokens`} a month`;
}

function candidateLines(row: JudgedItem, { paint, wrap, width, report }: ReportPage): string[] {
	const wrapped = (text: string) => wrap(printable(text), width - INDENT);
	const used = row.lastUsed === undefined ? "never used" : `last used ${lastUse(row, report)} ago`;
	const kind = `${row.explicitOnly ? "explicit-only " : ""}${KIND_NAMES[row.kind] ?? row.kind}${row.ext ? ` of ${row.ext}` : ""}`;
	const what = wrapped(`${row.name} · ${kind} · ${used}${perMonth(row.tokensPerRequest, report)}`);
	const how = wrapped(`→ ${row.turnOff}`).map((line) => paint("muted", line));
	const cost = paint("warning", alignRight(`${formatCount(row.tokensPerRequest)} tokens`, INDENT - 2));
	return [...what, ...how].map((line, index) => (index === 0 ? `${cost}  ` : " ".repeat(INDENT)) + line);
}

function pruneSection(page: ReportPage): string[] {
	const { report, paint } = page;
	const { resources, monthly } = report;
	const candidates = resources.filter(({ turnOff }) => turnOff);
	const costly = candidates.filter((row) => row.tokensPerRequest > 0);
	const freeLines = candidates.filter((row) => row.tokensPerRequest === 0).flatMap((row) => candidateLines(row, page));
	const saving = sum(costly.map(({ tokensPerRequest }) => tokensPerRequest));
	const savingNote = `~${formatCount(saving)} tokens a request${perMonth(saving, report)}`;
	const rate = monthly ? ` A month is ${formatCount(monthly.requests)} requests, at your recent rate.` : "";
	const tooNewCount = resources.filter(({ verdict }) => verdict === "too new to tell").length;
	const rule = `Unused means no use while on offer for ${DAYS_NEEDED} days and ${CONVERSATIONS_NEEDED} conversations.${rate}`;
	return [
		heading("Prune candidates", costly.length > 0 ? savingNote : "none that cost tokens", page),
		...costly.flatMap((row) => candidateLines(row, page)),
		...(freeLines.length > 0 ? ["", paint("bold", "Unused, but free"), ...freeLines] : []),
		...paragraphs([tooNewCount > 0 ? `${rule} Too new to tell: ${tooNewCount}.` : rule], "muted", page),
	];
}

/** What is not loaded in this pi costs nothing here, so it gets a sentence and no rows. */
function describeRemoved({ resources }: Report): string | undefined {
	const removed = resources.filter(({ verdict }) => verdict === "removed").sort((a, b) => b.uses - a.uses);
	if (removed.length === 0) return undefined;
	const describe = ({ name, kind, uses }: JudgedItem) =>
		`${cutText(name, MAX_NAME_CHARS)} (${KIND_NAMES[kind] ?? kind}, ${plural(uses, "use")})`;
	const names = removed.slice(0, MAX_REMOVED_NAMES).map(describe);
	const more = removed.length - names.length;
	if (more > 0) names.push(`and ${more} more, which /tool-stats json FILE lists`);
	return `Used, but not loaded in this pi: ${names.join(", ")}.`;
}

export function reportLines(page: ReportPage): string[] {
	const { report, paint } = page;
	const { perRequest, calls, uses, errors, blocked, nested, returned, time, last } = COLUMNS;
	const ofKind = (...kinds: string[]) =>
		report.resources.filter(({ kind, verdict }) => kinds.includes(kind) && verdict !== "removed");
	const notes = (...texts: (string | false | undefined)[]) => paragraphs(texts, "muted", page);
	const tools = ofKind("tool").filter((tool) => tool.uses > 0 || tool.tokensPerRequest > 0);
	const idleTools = ofKind("tool").length - tools.length;
	const problemLines = report.problems.flatMap((problem) => `! ${problem}`.split(/\r?\n/));
	return withGaps([
		paragraphs(problemLines, "warning", page),
		paragraphs([report.isEmpty && NO_USES], "text", page),
		report.spendingLines?.(page) ?? [],
		pruneSection(page),
		paragraphs(describeSavings(report.saved, report.saved.bulkRead, " in this conversation"), "text", page),
		[
			...table("Tools", tools, [perRequest, calls, errors, blocked, nested, returned, time, last], page),
			...notes(idleTools > 0 && `and ${plural(idleTools, "tool")} with no calls and no cost`),
		],
		table("Skills", ofKind("skill"), [perRequest, uses, last], page),
		table("Templates", ofKind("template"), [uses, last], page),
		report.seesCommands
			? table("Commands", ofKind("ext-cmd"), [uses, last], page)
			: [paint("bold", "Commands"), ...notes(COMMANDS_UNSEEN)],
		table("Extensions, servers", ofKind("extension", "mcp"), [perRequest, uses, errors, returned, last], page),
		notes(describeRemoved(report), "Tokens are estimates. The last use is in days ago."),
		[...savingsLines(page), ...notes(report.savings.length > 0 && SAVINGS_NOTE)],
		thinkingLines(page),
	]);
}
