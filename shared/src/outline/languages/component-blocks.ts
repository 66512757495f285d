// Finds the top-level blocks of a Vue or Svelte file: its scripts, its styles and, in Vue, its template.
import { blanked } from "../../text/index.ts";
import type { TextRange } from "../model/source.ts";

interface ComponentBlock extends TextRange {
	/** What stands between the block's tags. */
	inside: TextRange;
	/** The block is a script in JavaScript or TypeScript. */
	isCode: boolean;
}

/** A quoted attribute may hold a `>`, as in `generic="T extends A<B>"`. */
const ATTRIBUTES = String.raw`(?:\s(?:[^<>"']|"[^"]{0,2000}"|'[^']{0,2000}'){0,2000})?/?>`;
const COMMENT = String.raw`<!--[\s\S]*?(?:-->|$)`;

/** In Vue, every element at the top is a block. */
export const VUE_BLOCK = new RegExp(`${COMMENT}|<([a-z][\\w-]{0,80})${ATTRIBUTES}`, "g");
/** In Svelte, only scripts and styles are blocks. A script in `<svelte:head>`, or in mid-line, is markup. */
export const SVELTE_BLOCK = new RegExp(
	String.raw`${COMMENT}|<svelte:head>[\s\S]*?(?:</svelte:head>|$)|<(?<=(?:^|\n|-->|</script>)[\uFEFF \t]{0,80}<|></?(?=style))(script|style)${ATTRIBUTES}`,
	"g",
);
const IN_TEMPLATE = new RegExp(String.raw`${COMMENT}|<template${ATTRIBUTES}|</template\s*>|="[^"]{0,2000}"`, "g");
/** An attribute that names neither JavaScript nor TypeScript: `lang="coffee"`, `type="application/json"`. */
const OTHER_LANGUAGE = /\s(?:lang|type)=(?!["']?(?:\w+\/)?(?:[jt]sx?|module|babel|(?:java|type)script)["'\s>])/;

/** Each unclosed block costs a search to the end of the text, so after this many the rest of the text is one block. */
const MAX_UNCLOSED = 5;

/** The closing tag of a block whose inside starts at `from`. Only templates nest. */
function closingTag(text: string, name: string, from: number): RegExpExecArray | null {
	const pattern = name === "template" ? IN_TEMPLATE : new RegExp(`</${name}\\s*>`, "g");
	pattern.lastIndex = from;
	let depth = 1;
	for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
		const [tag] = match;
		if (tag.startsWith("</") && --depth === 0) return match;
		if (tag.startsWith("<template") && !tag.endsWith("/>")) depth++;
	}
	return null;
}

/** Where the next script or style starts a line. An unclosed template ends there. */
function nextBlockStart(text: string, from: number): number {
	const at = text.slice(from).search(/\n<(?:script|style)\b/);
	return at === -1 ? text.length : from + at;
}

/** `opening` matches a block's opening tag, with its name as group 1. Other matches, such as comments, are skipped. */
export function blocksIn(text: string, opening: RegExp): ComponentBlock[] {
	const blocks: ComponentBlock[] = [];
	let unclosed = 0;
	opening.lastIndex = 0;
	for (let match = opening.exec(text); match; match = opening.exec(text)) {
		const { 0: tag, 1: name, index: from } = match;
		if (!name) continue;
		const start = from + tag.length;
		const closing = tag.endsWith("/>") ? { index: start, 0: "" } : closingTag(text, name, start);
		const end = closing?.index ?? (++unclosed < MAX_UNCLOSED ? nextBlockStart(text, start) : text.length);
		const isCode = name === "script" && !OTHER_LANGUAGE.test(tag);
		opening.lastIndex = end + (closing?.[0].length ?? 0);
		blocks.push({ from, to: opening.lastIndex, inside: { from: start, to: end }, isCode });
	}
	return blocks;
}

/** The text with all but the code of its scripts blanked, so that lines and offsets stay true. */
export function onlyScripts(text: string, opening: RegExp): string {
	let code = "";
	let copied = 0;
	for (const { inside } of blocksIn(text, opening).filter(({ isCode }) => isCode)) {
		code += blanked(text.slice(copied, inside.from)) + text.slice(inside.from, inside.to);
		copied = inside.to;
	}
	return code + blanked(text.slice(copied));
}
