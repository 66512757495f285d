// The report without a TUI: as text, and as JSON.

import { formatSaved, isNothing } from "@pi-lean/core/bill";
import { formatCount, printable } from "@pi-lean/core/text";
import type { Report } from "../measure/build-report.ts";
import { CATEGORIES, type Row } from "../measure/row.ts";
import { describeUse } from "../measure/usage.ts";

/** Over this many rows that cost nothing, under one parent, are counted and not listed. */
const MAX_FREE_ROWS = 12;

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

/** A row's kind, where its place in the tree does not say it, and its note. */
export const describeRow = ({ kind, note }: Row): string =>
	[["group", "section", "message", "memory", "mcp"].includes(kind) ? "" : kind, note].filter(Boolean).join(" · ");

export function reportAsText(report: Report): string {
	const { total, window, compactsAt, categories, problem, saved } = report;
	const width = formatCount(total).length;
	function linesOf(rows: Row[], indent: string): string[] {
		const free = rows.filter(({ kind, tokens }) => kind === "tool" && tokens === 0);
		const unlisted = new Set(free.length > MAX_FREE_ROWS ? free : []);
		const line = (tokens: number, text: string) =>
			`${formatCount(tokens).padStart(width)} ${percentOf(tokens, total).padStart(4)}  ${indent}${printable(text)}`;
		const lines = rows
			.filter((row) => !unlisted.has(row))
			.flatMap((row) => [
				line(
					row.tokens,
					row.name + (describeRow(row) && ` (${describeRow(row)})`) + (row.use ? ` · ${describeUse(row.use)}` : ""),
				),
				...(row.warnings ?? []).map((warning) => `${" ".repeat(width + 9)}${indent}! ${printable(warning)}`),
				...linesOf(row.children ?? [], `${indent}  `),
			]);
		return unlisted.size > 0 ? [...lines, line(0, `${unlisted.size} tools that cost nothing`)] : lines;
	}
	const parts = [
		...CATEGORIES.map((category) => `${CATEGORY_NAMES[category]} ${formatCount(categories[category])}`),
		...(window > 0 ? [`free ${formatCount(Math.max(0, window - total))}`] : []),
		...(compactsAt === undefined ? [] : [`compaction at ${formatCount(compactsAt)}`]),
		...(isNothing(saved) ? [] : [`pi-lean saved ${formatSaved(saved)} (estimate)`]),
	];
	const head = [`Context of ${report.model}, in tokens: ${describeTotal(report)}`, parts.join(" · ")];
	return [...head, ...(problem ? [`! ${problem}`] : []), "", ...linesOf(report.rows, "")].join("\n");
}

const rowAsJson = ({ name, kind, tokens, note, warnings, use, children }: Row): object => ({
	name,
	kind,
	tokens,
	note,
	warnings: warnings?.length ? warnings : undefined,
	use: use && { ...use, lastUsed: use.lastUsed === undefined ? undefined : new Date(use.lastUsed).toJSON() },
	children: children?.map(rowAsJson),
});

export const reportAsJson = ({ total, window, isEstimate, isReloaded, saved, rows }: Report): object => ({
	total,
	window,
	estimated: isEstimate || isReloaded,
	savedByReaders: saved.keptOut,
	saved: saved.cost,
	savedTokens: Math.round(saved.tokens),
	rows: rows.map(rowAsJson),
});
