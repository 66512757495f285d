// The text form of an outline.
import { plural, printable } from "../../text/index.ts";
import { type Entry, listedMembers, type Outline } from "./entry.ts";

/** The levels of detail, from most to least. An outline that does not fit is shown at the next level. */
export const DETAILS = ["full", "brief", "top"] as const;
export type Detail = (typeof DETAILS)[number];

const HIDDEN: Record<Detail, string> = {
	full: "bodies hidden",
	brief: "bodies hidden · parameters hidden",
	top: "bodies hidden · parameters and members hidden",
};

const MAX_LOCAL_SIGNATURE_CHARS = 50;

export const formatSpan = (startLine: number, endLine: number): string =>
	startLine === endLine ? `${startLine}` : `${startLine}-${endLine}`;

export const entryLine = (entry: Entry, label = entry.signature): string =>
	`${formatSpan(entry.startLine, entry.endLine)} ${printable(label)}`;

/** An inner function is called only by the body around it, so a long list of its parameters is left out. */
const isLocalWithLongSignature = ({ isLocal, signature }: Entry): boolean =>
	isLocal === true && signature.length > MAX_LOCAL_SIGNATURE_CHARS;

export function entryLines(
	entries: readonly Entry[],
	detail: Detail = "full",
	levels = detail === "top" ? 1 : Number.POSITIVE_INFINITY,
	indent = "",
): string[] {
	return entries.flatMap((entry) => {
		const line =
			indent + entryLine(entry, detail === "full" && !isLocalWithLongSignature(entry) ? entry.signature : entry.brief);
		const members = listedMembers(entry);
		if (members.length === 0 || (entry.inline && detail === "full")) return [line];
		if (levels <= 1) return [`${line} (${plural(members.length, "member")})`];
		return [line, ...entryLines(members, detail, levels - 1, `${indent}  `)];
	});
}

export function outlineHeader(name: string, { lines, isRough }: Outline, detail: Detail, notes: string[] = []): string {
	const rough = isRough ? ["a rough map, by indentation alone"] : [];
	return `[${[`outline of ${printable(name)}`, plural(lines, "line"), HIDDEN[detail], ...rough, ...notes].join(" · ")}]`;
}

/** The first line of an outline, and a warning if its entries are in doubt. */
export function headerLines(name: string, outline: Outline, detail: Detail = "full"): string[] {
	const header = outlineHeader(name, outline, detail);
	return outline.doubt ? [header, doubtLine(outline.doubt)] : [header];
}

export const doubtLine = (doubt: string): string => `[entries may be missing or wrong: ${doubt}]`;

/** The names of the files whose outline header stands somewhere in `text`. */
export const outlinedNames = (text: string): string[] =>
	[...text.matchAll(/\[outline of (.{1,4096}?) · \d+ lines? · bodies hidden/g)].flatMap(([, name]) => name ?? []);
