// The report without a TUI: as text, and as JSON.

import { describeSaving, isTooSmallToShow, type Saved } from "@pi-lean/core/cost/ledger";
import { formatCount, printable } from "@pi-lean/core/text";
import type { Report } from "../measure/build-report.ts";
import { costPerRequest, formatCost, type Price } from "../measure/price.ts";
import { CATEGORIES, type Row, tokensOf } from "../measure/row.ts";
import { describeUse } from "../measure/usage.ts";
import { nonEmpty } from "../non-empty.ts";

/** If a parent has more than this many tools that cost nothing, they are shown as a single line. */
const MAX_COSTLESS_ROWS = 12;
/** Of a tool's calls, or of one kind of message, the text lists only the largest. */
const MAX_MESSAGE_ROWS = 5;
const MARK_NOTES = { pin: "pinned", fold: "folded at the next request", folded: "folded" };

/** The kinds that a row's place in the tree already shows. */
const UNSTATED_KINDS = ["group", "section", "message", "memory", "mcp"];

const LEGEND_NAMES = {
	base: "base prompt",
	context: "context files",
	skills: "skills",
	tools: "tools",
	messages: "messages",
	free: "free",
	compaction: "compaction at",
};
export type LegendKey = keyof typeof LEGEND_NAMES;

export function legendOf({ categories, total, window, compactsAt }: Report) {
	const sizes = { ...categories, free: window > 0 ? Math.max(0, window - total) : undefined, compaction: compactsAt };
	return ([...CATEGORIES, "free", "compaction"] as const).flatMap((key) => {
		const tokens = sizes[key];
		return tokens === undefined ? [] : { key, name: LEGEND_NAMES[key], tokens };
	});
}

export const describeSaved = (saved: Saved) =>
	!isTooSmallToShow(saved) && `pi-lean ${describeSaving(saved)} (estimate)`;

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

/** The words beside a row's name. */
export const describeRow = ({ kind, note, mark }: Row): string =>
	nonEmpty([!UNSTATED_KINDS.includes(kind) && kind, note, mark && MARK_NOTES[mark]]).join(" · ");

export function reportAsText(report: Report, trimHint?: string): string {
	const { total, problem, price } = report;
	const width = formatCount(total).length;
	const costOf = (tokens: number) => (price.isInDollars ? formatCost(tokens, price).padStart(8) : "");
	const figuresOf = (tokens: number) =>
		`${formatCount(tokens).padStart(width)} ${percentOf(tokens, total).padStart(4)}${costOf(tokens)}  `;
	/** The rows that are summed up in one line, and that line's label. */
	function unlistedAmong(rows: Row[], parent?: Row): { unlistedRows: Row[]; label: string } {
		const areSingleMessages = parent?.kind === "message" && parent !== report.messages;
		if (areSingleMessages) return { unlistedRows: rows.slice(MAX_MESSAGE_ROWS), label: "smaller ones" };
		const costless = rows.filter((row) => row.kind === "tool" && row.tokens === 0 && row.switch?.enabled !== false);
		return { unlistedRows: costless.length > MAX_COSTLESS_ROWS ? costless : [], label: "tools that cost nothing" };
	}
	function linesOf(rows: Row[], indent: string, parent?: Row): string[] {
		const { unlistedRows, label } = unlistedAmong(rows, parent);
		const unlisted = new Set(unlistedRows);
		const line = (tokens: number, text: string) => `${figuresOf(tokens)}${indent}${printable(text)}`;
		const lines = rows.flatMap((row) => {
			if (unlisted.has(row)) return [];
			const { name, tokens, use, warnings = [], children = [] } = row;
			const words = describeRow(row);
			return [
				line(tokens, name + (words && ` (${words})`) + (use ? ` · ${describeUse(use)}` : "")),
				...warnings.map((warning) => `${" ".repeat(figuresOf(0).length + 2)}${indent}! ${printable(warning)}`),
				...linesOf(children, `${indent}  `, row),
			];
		});
		return unlisted.size > 0 ? [...lines, line(tokensOf(unlistedRows), `${unlisted.size} ${label}`)] : lines;
	}
	const legend = nonEmpty([
		...legendOf(report).map(({ name, tokens }) => `${name} ${formatCount(tokens)}`),
		price.isInDollars && `resending it costs ${formatCost(total, price)} for each request`,
		describeSaved(report.findSaved()),
	]);
	const title = `Context of ${report.model}, in tokens: ${describeTotal(report)}`;
	const head = nonEmpty([title, legend.join(" · "), trimHint, problem && `! ${problem}`]);
	return [...head, "", ...linesOf(report.rows, "")].join("\n");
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
