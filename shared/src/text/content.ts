import { createHash } from "node:crypto";

/** Lines as an editor counts them: a final line break starts no new one. */
export function countLines(text: string): number {
	let breaks = 0;
	for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) breaks++;
	return text === "" || text.endsWith("\n") ? breaks : breaks + 1;
}

/** The first 128 bits of the SHA-256 of the text as UTF-8. Session files store it. */
export const hashText = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 32);

/** The start of the line at `index`, or undefined if anything but indentation precedes `index` on that line. */
export function indentStart(text: string, index: number): number | undefined {
	let start = index;
	while (text[start - 1] === " " || text[start - 1] === "\t") start--;
	return start === 0 || text[start - 1] === "\n" || text[start - 1] === "\uFEFF" ? start : undefined;
}

/** Replaces every character with a space, except line breaks. */
export const blanked = (text: string): string =>
	text.includes("\n") ? text.replace(/[^\r\n]+/g, (line) => " ".repeat(line.length)) : " ".repeat(text.length);

type Content = string | readonly { type: string; text?: string }[];

/** The text of a message, without its images. */
export const textOf = (content: Content): string =>
	typeof content === "string"
		? content
		: content
				.map(({ text }) => text)
				.filter((text) => typeof text === "string")
				.join("\n");
