// Summarises the output of a command or a search for the entry that stands for its folded call.
import { reportsCrash, reportsTrouble } from "@pi-lean/core/commands";
import { groupBy, plural } from "@pi-lean/core/text";
import { cutMiddle, linesOf, listed, outputLines } from "./quote.ts";

const LAST_LINES = 2;
const TROUBLE_LINES = 4;
const LINE_CHARS = 100;
const LISTED_FILES = 4;
const LISTED_HITS = 3;
/** If a smaller share of its lines look like hits, a search is shown like any other output. */
const LEAST_SHARE_OF_HITS = 0.5;

/** The lines that have a letter or a digit, without their indentation. */
export const meaningfulLines = (text: string): string[] =>
	linesOf(text).flatMap((line) => (/[\p{L}\p{N}]/u.test(line) ? line.trim() : []));

/** The lines that report a failure, each once. A crash comes first, since it explains the others. */
export function failureLinesIn(text: string): string[] {
	const lines = meaningfulLines(text).filter(reportsTrouble);
	return [...new Set([...lines.filter(reportsCrash), ...lines])];
}

/** Keeps the last lines, where a program gives its verdict, and the first few failures, which may be anywhere. */
export function summariseOutput(text: string): string {
	const lines = meaningfulLines(text);
	const trouble = failureLinesIn(text);
	const kept = new Set([...trouble.slice(0, TROUBLE_LINES), ...lines.slice(-LAST_LINES)]);
	const inOrder = [...new Set(lines.filter((line) => kept.has(line)))].map((line) => cutMiddle(line, LINE_CHARS));
	const more = trouble.length > TROUBLE_LINES ? `, ${trouble.length} of them about failures` : "";
	return `${plural(lines.length, "line")}${more}${inOrder.length < lines.length ? ", among them:" : ":"}${outputLines(inOrder)}`;
}

/** Keeps only the first line of a listing, a diff or a piece of a file, since the model can look again. */
export function summariseLookUp(text: string): string {
	const lines = meaningfulLines(text);
	return `${plural(lines.length, "line")}, the first:${outputLines(lines.slice(0, 1).map((line) => cutMiddle(line, LINE_CHARS)))}`;
}

/** Such as "3 hits: src/tax.py:41,88 src/cart.py:17". Undefined if the output is not a list of `file:line:` hits. */
export function summariseHits(text: string): string | undefined {
	const lines = linesOf(text).filter((line) => line && line !== "--");
	const hits = lines.flatMap((line) => {
		const [, file = "", number] = /^(?:([^\s:]+):)?(\d+):/.exec(line) ?? [];
		return number ? { file, number } : [];
	});
	const contextLines = lines.filter((line) => /^(?:\S+-)?\d+-/.test(line)).length;
	if (hits.length === 0 || hits.length + contextLines < lines.length * LEAST_SHARE_OF_HITS) return undefined;
	const places = [...groupBy(hits, ({ file }) => file)].map(([file, hitsInFile]) => {
		const numbers = hitsInFile.slice(0, LISTED_HITS).map(({ number }) => number);
		return `${file ? `${file}:` : "lines "}${numbers.join(",")}${hitsInFile.length > LISTED_HITS ? ",…" : ""}`;
	});
	return `${plural(hits.length, "hit")}: ${listed(places, LISTED_FILES, " ")}`;
}
