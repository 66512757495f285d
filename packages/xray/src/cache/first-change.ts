// Finds the first thing in which a request differs from the request before it. Plain data in and out.
import { cutText, fieldsOf, isRecord, textFrom } from "@pi-lean/core/text";
import { type RequestParts, textIn, toolNameIn } from "./request-parts.ts";

/** An excerpt starts this far before the first difference. */
const LEAD_IN_CHARS = 20;
const EXCERPT_CHARS = 68;
/** A message that has moved further than this many places is described as rewritten. */
const MAX_MOVE = 20;

export interface Excerpt {
	before: string;
	after: string;
}

export interface RequestChange {
	part: "tools" | "prompt" | "messages" | "setting";
	/** The tool, the section of the prompt or the setting. */
	name?: string;
	/** What happened, in a few words. */
	summary: string;
	excerpt?: Excerpt;
	/** The text of the first line or message that differs, in each request. It shows who made the change. */
	texts?: readonly string[];
	/** The size of the earlier request's text that precedes the change. */
	unchangedSize: number;
}

/** Markers tell the provider where to cache. They move with every request, and are no part of the cached text. */
const isMarkerKey = (key: string): boolean => key === "cache_control" || key === "prompt_cache_breakpoint";
const isMarkerBlock = (block: unknown): boolean => isRecord(block) && "cachePoint" in block;
/** Bedrock's marker is a block of its own, `{ cachePoint }`, and comes last in its list. */
const withoutMarkerBlocks = (list: readonly unknown[]) => (isMarkerBlock(list.at(-1)) ? list.slice(0, -1) : list);

/** To attach a marker, pi turns `"hi"` into `[{ type: "text", text: "hi" }]`. The two count as the same. */
const isTextInOneBlock = (text: unknown, blocks: unknown): boolean =>
	typeof text === "string" && Array.isArray(blocks) && blocks.length === 1 && fieldsOf(blocks[0]).text === text;

function isSame(first: unknown, second: unknown): boolean {
	if (first === second) return true;
	if (Array.isArray(first) && Array.isArray(second)) {
		const firstBlocks = withoutMarkerBlocks(first);
		const secondBlocks = withoutMarkerBlocks(second);
		return (
			firstBlocks.length === secondBlocks.length && firstBlocks.every((each, at) => isSame(each, secondBlocks[at]))
		);
	}
	// An image can be bytes.
	if (first instanceof Uint8Array && second instanceof Uint8Array) return Buffer.compare(first, second) === 0;
	if (!isRecord(first) || !isRecord(second)) return isTextInOneBlock(first, second) || isTextInOneBlock(second, first);
	for (const key in first)
		if (first[key] !== second[key] && !isMarkerKey(key) && !isSame(first[key], second[key])) return false;
	for (const key in second) if (!(key in first) && !isMarkerKey(key) && second[key] !== undefined) return false;
	return true;
}

/** The number of characters in all of a value's strings. */
export function sizeOf(value: unknown): number {
	if (typeof value === "string") return value.length;
	let size = 0;
	if (Array.isArray(value)) for (const item of value) size += sizeOf(item);
	else if (isRecord(value) && !(value instanceof Uint8Array)) for (const key in value) size += sizeOf(value[key]);
	return size;
}

function commonPrefixLength(first: string, second: string): number {
	let length = 0;
	while (length < first.length && first.charCodeAt(length) === second.charCodeAt(length)) length++;
	return length;
}

function excerptOf(before: string, after: string): Excerpt {
	const start = Math.max(0, commonPrefixLength(before, after) - LEAD_IN_CHARS);
	function cut(text: string): string {
		// Takes extra text, since whitespace is then collapsed.
		const shown = textFrom(text.slice(0, start + 4 * EXCERPT_CHARS), start).replace(/\s+/g, " ");
		// Cloned, since a slice of a string can keep the whole string in memory.
		return structuredClone(cutText(`${start > 0 ? "…" : ""}${shown}`, EXCERPT_CHARS));
	}
	return { before: cut(before), after: cut(after) };
}

const asJson = (value: unknown): string =>
	JSON.stringify(value, (key, inner) => (isMarkerKey(key) ? undefined : inner)) ?? "";

function changeOfTools(allBefore: unknown[], allAfter: unknown[]): RequestChange | undefined {
	const before = withoutMarkerBlocks(allBefore);
	const after = withoutMarkerBlocks(allAfter);
	if (isSame(before, after)) return undefined;
	// The appended `undefined` finds a tool that was added at the end.
	const index = [...before, undefined].findIndex((tool, at) => !isSame(tool, after[at]));
	const oldName = toolNameIn(before[index]);
	const newName = toolNameIn(after[index]);
	const found = { part: "tools", unchangedSize: 0 } as const;
	if (newName && !before.map(toolNameIn).includes(newName))
		return { ...found, name: newName, summary: `the tool ${newName} was added` };
	if (oldName && !after.map(toolNameIn).includes(oldName))
		return { ...found, name: oldName, summary: `the tool ${oldName} was removed` };
	if (oldName !== newName) return { ...found, summary: "the tools changed their order" };
	const excerpt = excerptOf(asJson(before[index]), asJson(after[index]));
	return { ...found, name: newName, summary: newName ? `the tool ${newName} changed` : "a tool changed", excerpt };
}

const lineAt = (text: string, position: number): string =>
	text
		.slice(position === 0 ? 0 : text.lastIndexOf("\n", position - 1) + 1)
		.trimStart()
		.split("\n", 1)[0] ?? "";

/** The outermost section that holds the position, or else the one that starts there. */
function sectionAt(prompt: string, position: number): string | undefined {
	for (const { 0: section, 1: name, index } of prompt.matchAll(/^<([a-z][a-z0-9_-]{0,63})>\n.*?\n<\/\1>/gms)) {
		if (position >= index + section.length) continue;
		return prompt.slice(position, index).trim() === "" ? name : undefined;
	}
	return undefined;
}

function changeOfPrompt({ prompt: before, tools }: RequestParts, after: string): RequestChange | undefined {
	if (before === after) return undefined;
	const position = commonPrefixLength(before, after);
	const name = sectionAt(after.length >= before.length ? after : before, position);
	// If text was appended, the line at the position is an old one, and the change is in the line that follows it.
	const lines = [after, before].flatMap((text) => [lineAt(text, position), lineAt(text.slice(position), 0)]);
	const isInOnlyOnePrompt = (line: string) => before.includes(line) !== after.includes(line);
	return {
		part: "prompt",
		name,
		summary: name ? `the prompt's <${name}> section changed` : "the system prompt changed",
		excerpt: excerptOf(before, after),
		texts: lines.filter(isInOnlyOnePrompt),
		unchangedSize: sizeOf(tools) + position,
	};
}

function changeOfMessages(earlier: RequestParts, after: readonly unknown[]): RequestChange | undefined {
	const before = earlier.messages;
	const index = before.findIndex((message, at) => !isSame(message, after[at]));
	if (index === -1) return undefined;
	const comesLater = (message: unknown, list: readonly unknown[]) =>
		list.slice(index + 1, index + 1 + MAX_MOVE).some((each) => isSame(message, each));
	const place = `message ${index + 1} of ${before.length}`;
	const oldText = textIn(before[index]);
	const newText = textIn(after[index]);
	const found = {
		part: "messages",
		texts: [oldText, newText],
		unchangedSize: sizeOf([earlier.tools, earlier.prompt, before.slice(0, index)]),
	} as const;
	if (comesLater(before[index], after))
		return { ...found, summary: `a message was put before ${place}`, excerpt: excerptOf("", newText) };
	if (index >= after.length || comesLater(after[index], before))
		return { ...found, summary: `${place} was removed`, excerpt: excerptOf(oldText, "") };
	const excerpt =
		oldText === newText ? excerptOf(asJson(before[index]), asJson(after[index])) : excerptOf(oldText, newText);
	return { ...found, summary: `${place} was rewritten`, excerpt };
}

/** A setting's value is not shown, since a cache key may identify the user. */
function changeOfSettings({ settings }: RequestParts, after: RequestParts["settings"]): RequestChange | undefined {
	const name = Object.keys(settings).find((key) => !isSame(settings[key], after[key]));
	return name ? { part: "setting", name, summary: `the setting ${name} changed`, unchangedSize: 0 } : undefined;
}

/** Providers cache the tools first, then the prompt, then the messages. Undefined if the request has only grown. */
export const firstChange = (before: RequestParts, after: RequestParts): RequestChange | undefined =>
	changeOfTools(before.tools, after.tools) ??
	changeOfPrompt(before, after.prompt) ??
	changeOfMessages(before, after.messages) ??
	changeOfSettings(before, after.settings);
