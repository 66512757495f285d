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

/** At most `max` characters, the last of them `…` if any were dropped. Never splits a surrogate pair. */
export function cutText(text: string, max: number): string {
	if (text.length <= max) return text;
	return `${text.slice(0, Math.max(0, max - 1)).replace(/[\uD800-\uDBFF]$/, "")}…`;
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

/** A pause, in minutes or hours. */
export function describeIdle(ms: number): string {
	const minutes = Math.round(ms / 60_000);
	return minutes < 120 ? `${minutes} min` : `${Math.round(minutes / 60)} h`;
}

/** Such as `1,200 requests`. */
export const counted = (count: number, noun: string): string =>
	`${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** The sections that have any lines, with a blank line between each two. */
export const withGaps = (sections: string[][]): string[] =>
	sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
