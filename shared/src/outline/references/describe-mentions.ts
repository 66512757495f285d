import { escapeRegExp } from "es-toolkit/string";
import { countLines } from "../../text/index.ts";

const MAX_LISTED_LINES = 3;
const MAX_MENTIONS_LOOKED_AT = 20;
const MAX_NAME_CHARS = 200;

/** Matches any of the names as a whole word. */
export const wordPattern = (names: Iterable<string>): RegExp =>
	new RegExp(`(?<![\\w$])(?:${[...names].map(escapeRegExp).join("|")})(?![\\w$])`, "g");

/**
 * For a name that the outline lacks, a phrase such as `"run" stands on lines 3, 8`. Outlines omit some declarations,
 * so "no symbol" alone could be taken to mean that the file does not have the name.
 */
export function describeMentions(text: string, name: string): string | undefined {
	const word = /[\p{ID_Continue}$]+(?=\W*$)/u.exec(name.slice(-MAX_NAME_CHARS))?.[0];
	if (!word || !text.includes(word)) return undefined;
	const lines = new Set<number>();
	let mentions = 0;
	for (const { index } of text.matchAll(wordPattern([word]))) {
		lines.add(countLines(text.slice(0, index + 1)));
		if (lines.size > MAX_LISTED_LINES || ++mentions >= MAX_MENTIONS_LOOKED_AT) break;
	}
	const listed = [...lines].map((line, place) => (place < MAX_LISTED_LINES ? line : "…")).join(", ");
	return lines.size > 0 ? `"${word}" stands on ${lines.size > 1 ? "lines" : "line"} ${listed}` : undefined;
}
