// A server's error can repeat the request. The log must hold no prompt text, so that part of the error is cut off.
import { STATUS_CODES } from "node:http";
import type { Excerpt } from "./excerpt.ts";

/** How pi's own errors start. That start is kept, even where the prompt is about such an error. */
const KNOWN_OPENING = /^(?:(\d{3})\b|Connection error|No API key|Stream ended|Request timed out)?/i;
const WORD = /[\p{L}\p{N}]+/gu;
/** Where a copy of the request starts: a JSON key such as `"messages"`, a URL or HTML escape, or a run of base64. */
const REQUEST_START = /"(?:prompt|content|input|messages)"|%[\dA-F]{2}|&#?\w+;|[\w+/]{40}/;

const unescaped = (text: string): string =>
	text
		.replace(/\\+u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
		.replace(/\\+[nrt]/g, " ")
		.replaceAll("\\", "");

const wordsOf = (text: string): string[] => unescaped(text).match(WORD) ?? [];

/**
 * Cuts the error off where it starts to quote what was sent. A quotation is two words in a row from the request, or a
 * single word from it that stands in quotes or is not an everyday word.
 */
export function removePromptText(error: string, { prompt, previousReply }: Excerpt): string {
	const text = unescaped(error);
	const [opening = "", status = ""] = KNOWN_OPENING.exec(text) ?? [];
	const sentWords = ` ${wordsOf(`${prompt} ${previousReply}`).join(" ")} `;
	const isOneWordPrompt = wordsOf(prompt).length === 1;
	const words = [...text.matchAll(WORD)].filter(({ index }) => index >= opening.length);
	const firstQuotedWord = words.find(({ 0: word, index }, at) => {
		const isDistinctive = isOneWordPrompt || !/^[A-Z]?[a-z]+$/.test(word) || /['`]/.test(text.charAt(index - 1));
		if (isDistinctive) return sentWords.includes(` ${word}`);
		const nextWord = words[at + 1]?.[0];
		return nextWord !== undefined && sentWords.includes(` ${word} ${nextWord}`);
	});
	const end = Math.min(firstQuotedWord?.index ?? text.length, REQUEST_START.exec(text)?.index ?? text.length);
	if (end === text.length) return text;
	return `${text.slice(0, end)}[…]${STATUS_CODES[status] ? ` (${STATUS_CODES[status]})` : ""}`;
}
