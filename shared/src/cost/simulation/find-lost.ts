// Finds text that a recorded reply used, but that the replayed request hides. A "need" is one such line or word.
import type { AssistantMessage, Message } from "@earendil-works/pi-ai";
import { replacementsIn, stringsIn, textOf } from "../../text/index.ts";
import { callsIn } from "./blocks.ts";

const SHORTEST_LINE = 9;
/**
 * A word that a model is unlikely to guess: 8 or more characters, with a digit, `_` or inner capital (`maxRetries`).
 */
const UNGUESSABLE_WORD = /\b(?=\w*[\d_]|\w+[A-Z])\w{8,}/g;
const LINES_AROUND = 30;
const CHARS_AROUND = 2000;
const MAX_PLACES = 3;

/** The lines that a patch keeps or removes. One inside a script has its line breaks and quotes escaped. */
function linesMatchedBy(argument: string): string[] {
	const [patch = ""] = /\*\*\* Begin Patch.*\*\*\* End Patch/s.exec(argument) ?? [];
	const unescaped = (escaped: string) => ({ n: "\n", t: "\t" })[escaped] ?? escaped;
	const text = patch.includes("\n") ? patch : patch.replace(/\\(.)/g, (_, escaped) => unescaped(escaped));
	return text.match(/(?<=^[ -]).*/gm) ?? [];
}

/** The lines and words in a reply's calls that the model must have seen somewhere. */
export function needsOf(reply: AssistantMessage): string[] {
	const needs = callsIn(reply).flatMap(({ arguments: args }) => {
		const lines = [
			...replacementsIn(args).flatMap(({ oldText }) => oldText.split("\n")),
			...stringsIn(args).flatMap(linesMatchedBy),
		];
		const words = stringsIn(args).flatMap((text) => text.match(UNGUESSABLE_WORD) ?? []);
		return [...lines.map((line) => line.trim()).filter((line) => line.length >= SHORTEST_LINE), ...words];
	});
	return [...new Set(needs)];
}

const argumentsIn = (message: Message): string[] =>
	message.role === "assistant" ? callsIn(message).flatMap((call) => stringsIn(call.arguments)) : [];

/** The results and arguments of recorded messages. */
export const sourcesIn = (message: Message): string[] =>
	message.role === "toolResult" ? [textOf(message.content)] : argumentsIn(message);

function around(source: string, need: string): string {
	const at = source.indexOf(need);
	const before = source.slice(Math.max(0, at - CHARS_AROUND), at).split("\n");
	const after = source.slice(at, at + CHARS_AROUND).split("\n");
	return before.slice(-LINES_AROUND).join("\n") + after.slice(0, LINES_AROUND).join("\n");
}

/** What one more turn would have to fetch: the text around each lost need, from the latest of `sources` to hold it. */
export function findLost(reply: AssistantMessage, request: Message[], sources: readonly string[]): string[] {
	const shown = request.flatMap((message) => [textOf(message.content), ...argumentsIn(message)]);
	const places: string[] = [];
	for (const need of needsOf(reply)) {
		const holdsNeed = (text: string) => text.includes(need);
		if (places.length === MAX_PLACES || places.some(holdsNeed) || shown.findLast(holdsNeed)) continue;
		const source = sources.findLast(holdsNeed);
		if (source) places.push(around(source, need));
	}
	return places;
}
