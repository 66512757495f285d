// The report without a TUI: as text, and as JSON.

import { describeSaving, isNothing } from "@pi-lean/core/cost/ledger";
import { formatCount, printable, sum } from "@pi-lean/core/text";
import type { Report } from "../measure/build-report.ts";
import { costPerRequest, formatCost, type Price } from "../measure/price.ts";
import { CATEGORIES, type Row } from "../measure/row.ts";
import { describeUse } from "../measure/usage.ts";

/** If one parent has more tools that cost nothing than this, they are shown as a single line. */
const MAX_FREE_ROWS = 12;
/** Of a tool's calls, or of one kind of message, the text lists only the largest. */
const MAX_MESSAGE_ROWS = 5;
const MARK_NOTES = { pin: "pinned", fold: "folded at the next request", folded: "folded" };

export const CATEGORY_NAMES = {
	base: "base prompt",
	context: "context files",
	skills: "skills",
	tools: "tools",
	messages: "messages",
};

export function percentOf(part: number, whole: number): string {
	const percent = whole > 0 ? (100 * part) / whole : 0;
	if (part > 0 && percent < 0.1) return "<.1%";
	return `${percent.toFixed(percent > 0 && percent < 9.95 ? 1 : 0)}%`;
}

export function describeTotal({ total, window, isEstimate, isReloaded }: Report, format = formatCount): string {
	const used = `${isReloaded ? "≈" : ""}${format(total)}`;
	const ofWindow =
		window > 0 ? `${used} / ${format(window)} · ${((100 * total) / window).toFixed(1)}%` : `${used} tokens`;
	return isEstimate ? `${ofWindow} · estimate` : ofWindow;
}

/** The words beside a row's name: its kind, unless its place in the tree shows that, and its note and mark. */
export const describeRow = ({ kind, note, mark }: Row): string =>
	[["group", "section", "message", "memory", "mcp"].includes(kind) ? "" : kind, note, mark && MARK_NOTES[mark]]
		.filter(Boolean)
		.join(" · ");

export function reportAsText(report: Report, trimHint?: string): string {
	const { total, window, compactsAt, categories, problem, price } = report;
	const saved = report.findSaved();
	const width = formatCount(total).length;
	const costOf = (tokens: number) =>
		price.isInDollars ? formatCost(costPerRequest(tokens, price) ?? 0).padStart(8) : "";
	const figuresOf = (tokens: number) =>
		`${formatCount(tokens).padStart(width)} ${percentOf(tokens, total).padStart(4)}${costOf(tokens)}  `;
	/** The rows that are summed up in one line, and that line's label. */
	function unlistedAmong(rows: Row[], above?: Row): { counted: Row[]; label: string } {
		if (above?.kind === "message" && above !== report.messages)
			return { counted: rows.slice(MAX_MESSAGE_ROWS), label: "smaller ones" };
		const free = rows.filter((row) => row.kind === "tool" && row.tokens === 0 && row.switch?.enabled !== false);
		return { counted: free.length > MAX_FREE_ROWS ? free : [], label: "tools that cost nothing" };
	}
	function linesOf(rows: Row[], indent: string, above?: Row): string[] {
		const { counted, label } = unlistedAmong(rows, above);
		const unlisted = new Set(counted);
		const line = (tokens: number, text: string) => `${figuresOf(tokens)}${indent}${printable(text)}`;
		const lines = rows
			.filter((row) => !unlisted.has(row))
			.flatMap((row) => [
				line(
					row.tokens,
					row.name + (describeRow(row) && ` (${describeRow(row)})`) + (row.use ? ` · ${describeUse(row.use)}` : ""),
				),
				...(row.warnings ?? []).map(
					(warning) => `${" ".repeat(figuresOf(0).length + 2)}${indent}! ${printable(warning)}`,
				),
				...linesOf(row.children ?? [], `${indent}  `, row),
			]);
		const rest = line(sum(counted.map(({ tokens }) => tokens)), `${unlisted.size} ${label}`);
		return unlisted.size > 0 ? [...lines, rest] : lines;
	}
	const parts = [
		...CATEGORIES.map((category) => `${CATEGORY_NAMES[category]} ${formatCount(categories[category])}`),
		...(window > 0 ? [`free ${formatCount(Math.max(0, window - total))}`] : []),
		...(compactsAt === undefined ? [] : [`compaction at ${formatCount(compactsAt)}`]),
		...(price.isInDollars ? [`resending it costs ${formatCost(total * price.cached)} for each request`] : []),
		...(isNothing(saved) ? [] : [`pi-lean ${describeSaving(saved)} (estimate)`]),
	];
	const head = [`Context of ${report.model}, in tokens: ${describeTotal(report)}`, parts.join(" · ")];
	return [
		...head,
		...(trimHint ? [trimHint] : []),
		...(problem ? [`! ${problem}`] : []),
		"",
		...linesOf(report.rows, ""),
	].join("\n");
}

const rowAsJson = (
	{ name, kind, tokens, note, warnings, use, children, call, mark, deferral }: Row,
	price: Price,
): object => ({
	name,
	kind,
	tokens,
	cost: costPerRequest(tokens, price),
	note,
	call,
	mark,
	deferred: deferral?.isOnNow === false || undefined,
	warnings: warnings?.length ? warnings : undefined,
	use: use && { ...use, lastUsed: use.lastUsed === undefined ? undefined : new Date(use.lastUsed).toJSON() },
	children: children?.map((child) => rowAsJson(child, price)),
});

export function reportAsJson({ total, window, isEstimate, isReloaded, findSaved, rows, price }: Report): object {
	const saved = findSaved();
	return {
		total,
		window,
		cost: costPerRequest(total, price),
		estimated: isEstimate || isReloaded,
		savedByReaders: saved.keptOut,
		saved: saved.cost,
		savedTokens: Math.round(saved.tokens),
		rows: rows.map((row) => rowAsJson(row, price)),
	};
}
