import type { UsageAnswer } from "@pi-lean/core/events";
import type { Piece, Resource, ResourceKind } from "@pi-lean/core/inventory";
import { sum } from "@pi-lean/core/text";

import type { ServerSwitch, ToolSwitch } from "./switches.ts";

/** The coloured parts of the bar that shows how full the context window is. */
export const CATEGORIES = ["base", "context", "skills", "tools", "messages"] as const;
export type Category = (typeof CATEGORIES)[number];

/** How much a row is used, according to pi-tool-stats. */
export type Use = Pick<UsageAnswer[number], "uses" | "lastUsed" | "verdict" | "isCandidate">;

/** A piece of the prompt, with the number of tokens that it takes. */
export interface Share extends Piece {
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
	/** Where it comes from: a package's source, or a path. */
	source?: string;
	/** The file that Enter opens. */
	file?: string;
	resource?: Resource;
	/** For a tool or an MCP server. */
	switch?: ToolSwitch | ServerSwitch;
	/** For a call that has its result: its number on the branch, and what the user has asked for it. */
	call?: number;
	mark?: "fold" | "pin" | "folded";
	use?: Use;
	/** For an MCP server and its tools: the path of the extension that connects it. Turning that off removes them too. */
	via?: string;
	shares?: Share[];
	/** A message's text, which is made only when it is asked for. */
	text?: () => string;
}

type RowFields = Omit<Row, "tokens" | "children" | "shares">;

/** A row without children. Its tokens are those of its shares. */
export const leaf = (fields: RowFields, shares: Share[] = []): Row => ({
	...fields,
	shares,
	tokens: sum(shares.map(({ tokens }) => tokens)),
});

export const biggestFirst = (rows: Row[]): Row[] => rows.toSorted((a, b) => b.tokens - a.tokens);

/** A row whose tokens are the sum of its children's. */
export const parent = (fields: RowFields, children: Row[]): Row => ({
	...fields,
	tokens: sum(children.map(({ tokens }) => tokens)),
	...(children.length > 0 && { children: biggestFirst(children) }),
});

export const withDescendants = (row: Row): Row[] => [row, ...(row.children ?? []).flatMap(withDescendants)];

/** The exact text that the row puts in the request. */
export const textOf = (row: Row): string =>
	withDescendants(row)
		.flatMap(({ text, shares = [] }) => (text ? [text()] : shares.map((share) => share.text.replace(/\n$/, ""))))
		.filter(Boolean)
		.join("\n");
