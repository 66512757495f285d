// What is kept of a command's output, or a search's. Plain data in and out.
import { reportsCrash, reportsTrouble } from "@pi-lean/core/commands";
import { cutText, groupBy, plural } from "@pi-lean/core/text";
import { cutMiddle, linesOf, listed, quote } from "./quote.ts";

const [FIRST_LINES, LAST_LINES, TROUBLE_LINES, LINE_CHARS] = [2, 3, 5, 120];
const [LISTED_FILES, LISTED_HITS] = [6, 5];
/** With fewer lines than this in the form of hits, a search is shown as any other output. */
const LEAST_SHARE_OF_HITS = 0.5;

/** The lines that report a failure, each once. A crash comes first, since it explains the others. */
export function troubleIn(text: string): string[] {
	const lines = linesOf(text).filter(reportsTrouble);
	const ordered = [...lines.filter(reportsCrash), ...lines];
	return [...new Set(ordered.map((line) => cutMiddle(line.trim(), LINE_CHARS)))];
}

/** The first and last lines, and between them those that report a failure. */
export function summariseOutput(text: string): string {
	const lines = linesOf(text).flatMap((line) => cutMiddle(line.trim(), LINE_CHARS) || []);
	const trouble = troubleIn(text);
	const shownTrouble = trouble.slice(0, TROUBLE_LINES).map((line) => lines.indexOf(line));
	const isKept = (index: number) =>
		index < FIRST_LINES || index >= lines.length - LAST_LINES || shownTrouble.includes(index);
	const kept = lines.flatMap((line, index) => (isKept(index) ? line : isKept(index - 1) ? "…" : []));
	const more = trouble.length > TROUBLE_LINES ? `, ${trouble.length} of them about failures` : "";
	return `${plural(lines.length, "line")}${more} ${quote(kept.join("\n"))}`;
}

/** The count and the first `file:line` hits, or nothing if the output is no list of hits. */
export function summariseHits(text: string): string | undefined {
	const lines = linesOf(text).filter((line) => line && line !== "--");
	const hits = lines.flatMap((line) => {
		const [, file = "", number] = /^(?:([^\s:]+):)?(\d+):/.exec(line) ?? [];
		return number ? { file, number, line } : [];
	});
	const context = lines.filter((line) => /^(?:\S+-)?\d+-/.test(line)).length;
	const [first] = hits;
	if (!first || hits.length + context < lines.length * LEAST_SHARE_OF_HITS) return undefined;
	const places = [...groupBy(hits, ({ file }) => file)].map(
		([file, own]) =>
			`${file ? `${file}:` : "lines "}${listed(
				own.map(({ number }) => number),
				LISTED_HITS,
				",",
			)}`,
	);
	const example = cutText(first.line.replace(/^(?:[^\s:]+:)?\d+:\s*/, ""), LINE_CHARS);
	return `${plural(hits.length, "hit")} ${quote(listed(places, LISTED_FILES, " "))}, the first ${quote(example)}`;
}
