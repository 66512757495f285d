// The lines that show one file's part in an impact.
import { formatSpan } from "@pi-lean/core/outline";
import { groupBy, mergeRanges, printable } from "@pi-lean/core/text";
import { titleOf } from "../facts/definitions.ts";
import type { Use } from "./find-uses.ts";

const MAX_LISTED_LINES = 5;
const MAX_LINES_BEFORE_NAME = 3;

/** Whether the use is on the line that names its enclosing symbol, which may follow a decorator or a return type. */
function startsSymbol({ line, code, name, within }: Use, isFirstInSymbol: boolean): boolean {
	const symbolName = within?.path.at(-1) ?? within?.label ?? "";
	return line === within?.startLine
		? code.includes(symbolName)
		: isFirstInSymbol && name === symbolName && line <= (within?.startLine ?? 0) + MAX_LINES_BEFORE_NAME;
}

/** Each use's line of code, under a title for the enclosing symbol. A line that declares that symbol needs no title. */
export function codeLines(uses: readonly Use[]): string[] {
	return uses.flatMap((use, place) => {
		const { line, code, within, isImport, mayHideMoreUses } = use;
		const useLine = `${line}: ${printable(code)}${mayHideMoreUses ? " (the line has more uses)" : ""}`;
		const isFirstInSymbol = uses[place - 1]?.within?.from !== within?.from;
		if (!within || isImport || startsSymbol(use, isFirstInSymbol)) return [` ${useLine}`];
		const title = ` ${formatSpan(within.startLine, within.endLine)} ${printable(titleOf(within))}`;
		return [...(isFirstInSymbol ? [title] : []), `  ${useLine}`];
	});
}

/** The lines as bulk_read takes them after a path: `3,7-9`. */
export const lineList = (uses: readonly Use[]): string =>
	mergeRanges(uses.map(({ line }) => [line, line]))
		.map(([first, last]) => formatSpan(first, last))
		.join(",");

/** One line for each symbol that uses a direct dependent, which is a symbol that uses the target. */
export const dependentLines = (uses: readonly Use[]): string[] =>
	[...groupBy(uses, ({ within }) => within?.from).values()].map((group) => {
		const within = group[0]?.within;
		const title = within ? `${formatSpan(within.startLine, within.endLine)} ${titleOf(within)}` : "top level";
		const lines = group.slice(0, MAX_LISTED_LINES).map(({ line }) => line);
		const names = [...new Set(group.map(({ name }) => name))].join(", ");
		return printable(` ${title} · uses ${names} at ${lines.join(", ")}${group.length > lines.length ? ", …" : ""}`);
	});
