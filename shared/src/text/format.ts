import { MINUTE_MS } from "./days.ts";

export const formatCount = (count: number): string => count.toLocaleString("en-US");

/** Rounds to cents. Under ten cents it rounds to tenths of a cent, so that a cheap request does not read as free. */
export function formatDollars(dollars: number): string {
	const digits = Math.abs(dollars) < 0.0995 && dollars !== 0 ? 3 : 2;
	const amount = Math.abs(dollars).toLocaleString("en-US", {
		minimumFractionDigits: digits,
		maximumFractionDigits: digits,
	});
	return `${dollars <= -0.0005 ? "-" : ""}$${amount}`;
}

export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
	`${count} ${count === 1 ? noun : nouns}`;

/** The text up to `end`. If that would split a surrogate pair, such as an emoji, the whole pair is left out. */
export const textUpTo = (text: string, end: number): string => text.slice(0, end).replace(/[\uD800-\uDBFF]$/, "");

/** The text from `start` on, which counts from the end if negative. A split surrogate pair is left out here too. */
export const textFrom = (text: string, start: number): string => text.slice(start).replace(/^[\uDC00-\uDFFF]/, "");

/** At most `max` characters, the last of them `…` if any were dropped. */
export const cutText = (text: string, max: number): string =>
	text.length <= max ? text : `${textUpTo(text, Math.max(0, max - 1))}…`;

/** The start of a text on one line, in at most `max` characters. */
export function cutToOneLine(text: string, max: number): string {
	// The text can be very long, so white space is collapsed only in its start.
	const start = text.trimStart().slice(0, 10 * max);
	return cutText(start.replace(/\s+/g, " ").trim(), max);
}

/** Text for one line of a terminal or a notice: control characters and line breaks become visible escapes. */
export const printable = (text: string): string =>
	text.replace(
		/[^\t -~\u00A0-\u2027\u202F-\u2065\u206A-\uFFFF]/g,
		(char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
	);

/** A tool call as notices print it, ready to be run as it stands. */
export const formatCall = (tool: string, args: object): string => `${tool} ${printable(JSON.stringify(args))}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** At most five characters: 950, 9.52k, 183k, 1.2M. */
export const shortCount = (count: number): string =>
	count.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 }).replace("K", "k");

export function describeIdle(ms: number): string {
	const minutes = Math.round(ms / MINUTE_MS);
	return minutes < 120 ? `${minutes} min` : `${Math.round(minutes / 60)} h`;
}

/** Like `plural`, but with thousands separators: `1,200 requests`. */
export const pluralWithCommas = (count: number, noun: string): string =>
	`${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** The sections that have any lines, with a blank line between each two. */
export const withGaps = (sections: string[][]): string[] =>
	sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
