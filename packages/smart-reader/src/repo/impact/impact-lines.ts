// The lines that show one file's part in an impact.
import { formatSpan } from "@pi-lean/core/outline";
import { mergeRanges, printable } from "@pi-lean/core/text";
import { titleOf } from "../facts/definitions.ts";
import type { Use } from "./find-uses.ts";

const MAX_LISTED_LINES = 5;

/** Each use's line of code, under the symbol around it. A symbol that starts on that very line needs no other. */
export function codeLines(uses: readonly Use[]): string[] {
	return uses.flatMap(({ line, code, within, isImport, isCutBeforeMore }, place) => {
		const useLine = `${line}: ${printable(code)}${isCutBeforeMore ? " (the line has more uses)" : ""}`;
		if (!within || isImport || (line === within.startLine && code.includes(within.path.at(-1) ?? within.label)))
			return [` ${useLine}`];
		const isSameSymbol = uses[place - 1]?.within?.from === within.from;
		const title = ` ${formatSpan(within.startLine, within.endLine)} ${printable(titleOf(within))}`;
		return [...(isSameSymbol ? [] : [title]), `  ${useLine}`];
	});
}

/** The lines as bulk_read takes them after a path: `3,7-9`. */
export const lineList = (uses: readonly Use[]): string =>
	mergeRanges(uses.map(({ line }) => [line, line]))
		.map(([first, last]) => formatSpan(first, last))
		.join(",");

/** The uses of each symbol, in the order of the file. */
export function bySymbol(uses: readonly Use[]): [Use, ...Use[]][] {
	const groups = new Map<number | undefined, [Use, ...Use[]]>();
	for (const use of uses) if (!groups.get(use.within?.from)?.push(use)) groups.set(use.within?.from, [use]);
	return [...groups.values()];
}

/** One line for each symbol that uses a direct dependent. */
export const dependentLines = (uses: readonly Use[]): string[] =>
	bySymbol(uses).map((group) => {
		const [{ within }] = group;
		const title = within ? `${formatSpan(within.startLine, within.endLine)} ${titleOf(within)}` : "top level";
		const lines = group.slice(0, MAX_LISTED_LINES).map(({ line }) => line);
		const names = [...new Set(group.map(({ name }) => name))].join(", ");
		return printable(` ${title} · uses ${names} at ${lines.join(", ")}${group.length > lines.length ? ", …" : ""}`);
	});
