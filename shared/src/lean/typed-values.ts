// A setting's value as a person types it: `on`, `500`, `*.lock, dist/**` or `bash=off`. JSON always works too.
import { isDeepStrictEqual } from "node:util";
import { isRecord, tryParseJson } from "../text/index.ts";

const WORDS = new Map<string, unknown>([
	["on", true],
	["off", false],
	["none", null],
]);
/** A comma inside braces belongs to a glob such as `*.{js,ts}`. */
const SEPARATOR = /,(?![^{]*\})/;
const GROUPED_DIGITS = /^\d{1,3}(,\d{3})+$/;

/** The values that a word may stand for, likeliest first: `on` gives true and "on", and `1,000` 1000 and "1,000". */
function singleMeanings(text: string): unknown[] {
	const word = text.toLowerCase();
	const json = tryParseJson(GROUPED_DIGITS.test(text) ? text.replaceAll(",", "") : text);
	return [WORDS.get(word), json, text].filter((meaning) => meaning !== undefined);
}

function meaningsOf(text: string): unknown[] {
	const items = text.toLowerCase() === "none" ? [] : text.split(SEPARATOR).flatMap((item) => item.trim() || []);
	const pairs = items.map((item) => item.split(/\s*=\s*/));
	const areAllPairs = pairs.every((pair) => pair.length === 2);
	const table = Object.fromEntries(pairs.map(([key, value = ""]) => [key, singleMeanings(value)[0]]));
	return [...singleMeanings(text), items, ...(areAllPairs ? [table] : [])];
}

/** The first meaning of the text that the setting accepts. Undefined if there is none. */
export const parseTyped = (text: string, accepts: (value: unknown) => boolean): unknown =>
	meaningsOf(text.trim()).find(accepts);

function inPlainWords(value: unknown): string {
	if (Array.isArray(value)) return value.map(inPlainWords).join(", ") || "none";
	if (isRecord(value)) return inPlainWords(Object.entries(value).map(([key, each]) => `${key}=${inPlainWords(each)}`));
	return [...WORDS].find(([, meaning]) => meaning === value)?.[0] ?? String(value);
}

/** A value as a person would type it, such as `on` or `a, b`. JSON if that text would not parse to the same value. */
export function formatTyped(value: unknown, accepts: (value: unknown) => boolean): string {
	const plain = inPlainWords(value);
	const survivesRoundTrip = !/\p{Cc}/u.test(plain) && isDeepStrictEqual(parseTyped(plain, accepts), value);
	return survivesRoundTrip ? plain : JSON.stringify(value);
}
