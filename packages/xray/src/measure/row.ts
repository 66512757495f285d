import type { UsageAnswer } from "@pi-lean/core/events";
import type { Piece, Resource, ResourceKind } from "@pi-lean/core/inventory";
import { sum } from "@pi-lean/core/text";

import type { DeferralSwitch, ServerSwitch, ToolSwitch } from "./switches.ts";

/** The coloured parts of the bar that shows how full the context window is. */
export const CATEGORIES = ["base", "context", "skills", "tools", "messages"] as const;
export type Category = (typeof CATEGORIES)[number];

/** How much a row is used, according to pi-tool-stats. */
export type Use = Pick<UsageAnswer[number], "uses" | "lastUsed" | "verdict" | "isCandidate">;

export interface MeasuredPiece extends Piece {
	tokens: number;
}

/** A row has children or tokens of its own, never both, so every token has one owner. */
export interface Row {
	name: string;
	kind: ResourceKind | "package" | "group" | "tool" | "mcp" | "memory" | "section" | "message";
	tokens: number;
	children?: Row[];
	note?: string;
	warnings?: string[];
	/** A package's source, or a file's path. */
	source?: string;
	/** The file that Enter opens. */
	file?: string;
	resource?: Resource;
	/** The switch of a tool or an MCP server. Other rows are switched through `resource`. */
	switch?: ToolSwitch | ServerSwitch;
	/** For a tool or a skill that can be deferred. */
	deferral?: DeferralSwitch;
	/** For a call that has a result: the call's number on the branch. */
	call?: number;
	/** Whether the call is to be folded, is pinned, or has been folded. */
	mark?: "fold" | "pin" | "folded";
	use?: Use;
	/** For an MCP server and its tools: the path of the extension that connects the server. */
	connectedBy?: string;
	pieces?: MeasuredPiece[];
	/** A message's text. */
	text?: string;
}

type RowFields = Omit<Row, "tokens" | "children" | "pieces">;

export const tokensOf = (items: readonly { tokens: number }[]): number => sum(items.map(({ tokens }) => tokens));

export const leaf = (fields: RowFields, pieces: MeasuredPiece[] = []): Row => ({
	...fields,
	pieces,
	tokens: tokensOf(pieces),
});

export const biggestFirst = (rows: Row[]): Row[] => rows.toSorted((a, b) => b.tokens - a.tokens);

export const parent = (fields: RowFields, children: Row[]): Row => ({
	...fields,
	tokens: tokensOf(children),
	...(children.length > 0 && { children: biggestFirst(children) }),
});

export const flatten = (rows: Row[]): Row[] => rows.flatMap((row) => [row, ...flatten(row.children ?? [])]);

/** The rows of single calls and messages, which stand in groups under the row of all messages. */
export const itemsUnder = (messages: Row): Row[] => (messages.children ?? []).flatMap(({ children }) => children ?? []);

/** The exact text that the row puts in the request. */
export const textOf = (row: Row): string =>
	flatten([row])
		.flatMap(({ text, pieces = [] }) => text ?? pieces.map((piece) => piece.text.replace(/\n$/, "")))
		.filter(Boolean)
		.join("\n");
