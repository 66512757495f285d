// What the view shows of the tree.
import type { Saved } from "@pi-lean/core/cost/ledger";
import type { CallMark } from "@pi-lean/core/events";
import type { Report } from "../measure/build-report.ts";
import type { Row } from "../measure/row.ts";
import { isInactiveAnyway, type Switch } from "../measure/switches.ts";
import type { Scope } from "../switches/marks.ts";

const ofKind = (kind: Row["kind"]) => (row: Row) => row.kind === kind;

const FILTERS: { name: string; matches(row: Row): boolean }[] = [
	{ name: "skills", matches: ofKind("skill") },
	{ name: "extensions", matches: ofKind("extension") },
	{ name: "tools", matches: ofKind("tool") },
	{ name: "prompts", matches: ofKind("prompt") },
	{ name: "memory", matches: ofKind("memory") },
	{ name: "mcp", matches: ofKind("mcp") },
	{ name: "calls", matches: ({ call }) => call !== undefined },
	{ name: "warnings", matches: ({ warnings }) => Boolean(warnings?.length) },
];
const UNUSED = { name: "unused", matches: ({ use }: Row) => use?.verdict === "unused" };

export interface Page {
	title: string;
	text: string;
	/** The index of the first line shown. */
	top: number;
	/** The largest value of `top`, at which the text's end is shown. */
	lastTop: number;
	wrapped?: { width: number; lines: string[] };
}

export interface State {
	report: Report;
	/** Whether pi-tool-stats has supplied usage counts. */
	hasUsage?: boolean;
	saving?: Saved;
	/** Points to `/xray trim`, once the recorded conversations have shown that it would pay. */
	trimHint?: string;
	cursor?: Row;
	/** The index of the first row shown. */
	top: number;
	/** How many rows fit on the screen. */
	pageSize: number;
	/** Rows that the user opened or closed. The others are closed, unless they lead to a match. */
	opened: Map<Row, boolean>;
	marks: Set<Switch>;
	scope: Scope;
	/** The marks on calls, not yet applied. `marks` holds only those on switches. */
	callMarks: Map<Row, CallMark["mark"]>;
	query: string;
	isTyping: boolean;
	filter?: (typeof FILTERS)[number];
	/** The help or a preview, in place of the tree. */
	page?: Page;
	/** The action that waits for the user's yes or no. */
	confirming?: "close" | "leave for /mcp" | "apply" | "apply later";
	/** Shown until the next key. */
	notice?: { text: string; isError?: boolean };
}

export const initialState = (report: Report): State => ({
	report,
	top: 0,
	pageSize: 1,
	opened: new Map(),
	marks: new Set(),
	scope: "user",
	callMarks: new Map(),
	query: "",
	isTyping: false,
	notice: report.problem ? { text: report.problem, isError: true } : undefined,
});

export function nextFilter({ filter, hasUsage }: State): State["filter"] {
	const filters = hasUsage ? [UNUSED, ...FILTERS] : FILTERS;
	return filters[filter ? filters.indexOf(filter) + 1 : 0];
}

export interface Line {
	row: Row;
	depth: number;
	parent?: Row;
	isOpen: boolean;
}

/** The visible rows. A search or filter keeps the matching rows, their ancestors and their descendants. */
export function linesOf({ report, opened, query, filter }: State): Line[] {
	const wanted = query.trim().toLowerCase();
	const isNarrowed = wanted !== "" || filter !== undefined;
	function walk(row: Row, depth: number, above: { parent?: Row; pathHasQuery: boolean; isInMatch: boolean }): Line[] {
		// A long conversation has thousands of rows, and most are closed.
		if (!isNarrowed && !opened.get(row)) return [{ row, depth, parent: above.parent, isOpen: false }];
		const pathHasQuery = above.pathHasQuery || `${row.name}\n${row.source ?? ""}`.toLowerCase().includes(wanted);
		const isInMatch = above.isInMatch || (pathHasQuery && (filter?.matches(row) ?? true));
		const below = (row.children ?? []).flatMap((child) =>
			walk(child, depth + 1, { parent: row, pathHasQuery, isInMatch }),
		);
		if (!isInMatch && below.length === 0) return [];
		const isOpen = below.length > 0 && (opened.get(row) ?? (isNarrowed && !isInMatch));
		return [{ row, depth, parent: above.parent, isOpen }, ...(isOpen ? below : [])];
	}
	return report.rows.flatMap((row) => walk(row, 0, { pathHasQuery: false, isInMatch: false }));
}

export function cursorIn(lines: Line[], { cursor }: State): number {
	const index = lines.findIndex(({ row }) => row === cursor);
	return Math.max(0, index);
}

/** What `space` switches on this row. */
export function switchesOf({ resource, switch: rowSwitch, kind, children = [] }: Row): Switch[] {
	if (resource) return [resource];
	if (rowSwitch) return isInactiveAnyway(rowSwitch) ? [] : [rowSwitch];
	return kind === "package" ? children.flatMap(switchesOf) : [];
}

export const markCount = ({ marks, callMarks }: State): number => marks.size + callMarks.size;

/** A fold belongs to this conversation, so it cannot be put off until the next one. */
export const hasCallsToFold = ({ callMarks }: State): boolean => [...callMarks.values()].includes("fold");
