// The parser sees only the scripts of a Vue or Svelte file. This adds entries for the rest: tags, markup and styles.

import { cutText } from "../../text/index.ts";
import { createEntryMaker, type EntryMaker } from "../entries/entries-by-offset.ts";
import { firstLineOf, oneLine } from "../entries/signature.ts";
import { blocksIn } from "../languages/component-blocks.ts";
import { allEntries, checkEntryCount, type Entry, lineCount, type OutlineWithoutText } from "../model/entry.ts";
import { type TextRange, trimmedRange } from "../model/source.ts";

const MAX_TAG_CHARS = 150;
/** An element or a style rule gets an entry from this many lines on. */
const MIN_ELEMENT_LINES = 20;
const MAX_ELEMENT_DEPTH = 6;
const SNIPPET = /^\{#snippet ([\w$]+)/;
/** A line that closes or continues the element at its indent: `</div>`, `{/if}`, `}`, `/>`, `{:else}`, a lone `{`. */
const CONTINUES = /^(?:<\/|\{\/|\}|\/?>|\{:|\{$)/;

/** A line with the lines that are indented under it, and those that close it. */
interface MarkupElement extends TextRange {
	indent: number;
	elements: MarkupElement[];
}

/** Finds elements by indentation alone, which works for HTML, Pug and every kind of style sheet. */
function elementsIn(text: string, { from, to }: TextRange): MarkupElement[] {
	const top: MarkupElement[] = [];
	const open: MarkupElement[] = [];
	for (const { 0: line, 1: spaces = "", index } of text.slice(from, to).matchAll(/^([ \t]*)\S(?:.*\S)?/gm)) {
		const indent = spaces.length;
		const start = from + index + spaces.length;
		const continues = CONTINUES.test(line.slice(indent));
		while ((open.at(-1)?.indent ?? -1) >= indent + (continues ? 1 : 0)) open.pop();
		if (!continues && open.length < 4 * MAX_ELEMENT_DEPTH) {
			const element = { from: start, to: start, indent, elements: [] };
			(open.at(-1)?.elements ?? top).push(element);
			open.push(element);
		}
		for (const element of open) element.to = from + index + line.length;
	}
	return top;
}

/** An element's label: its first line, or its whole opening tag if that spans several lines. */
function labelOf(text: string, { from, to }: TextRange): string {
	const start = text.slice(from, Math.min(to, from + 4 * MAX_TAG_CHARS));
	const [head = ""] = /^<(?:[^<>"]|"[^"]*")*>?|.*/.exec(start) ?? [];
	const label = oneLine(head).replace(/ >$/, ">");
	return firstLineOf(label, 0, label.length);
}

/** Entries for Svelte's snippets, and for long elements. An element without siblings gets none, but its children may. */
function entriesOfElements(text: string, elements: MarkupElement[], makeEntry: EntryMaker, depth = 0): Entry[] {
	return elements.flatMap((element) => {
		const entry = makeEntry("code", element, labelOf(text, element));
		const snippetName = SNIPPET.exec(entry.signature)?.[1];
		const isListed =
			snippetName || (lineCount(entry) >= MIN_ELEMENT_LINES && elements.length > 1 && depth < MAX_ELEMENT_DEPTH);
		const members = entriesOfElements(text, element.elements, makeEntry, isListed ? depth + 1 : depth);
		if (snippetName) return { ...entry, kind: "function", path: [snippetName], members };
		return isListed ? { ...entry, members } : members;
	});
}

/** Markup and styles get the kind `code`. A file that is mostly such entries is not outlined unless the model asks. */
export function withMarkup(scripts: OutlineWithoutText, text: string, blockOpening: RegExp): OutlineWithoutText {
	const makeEntry = createEntryMaker(text);
	const entries: Entry[] = [];
	const add = (whole: TextRange, label: string, inside: TextRange) =>
		entries.push(
			makeEntry("code", whole, label, { members: entriesOfElements(text, elementsIn(text, inside), makeEntry) }),
		);
	let lastBlockEnd = 0;
	function addMarkupBefore(offset: number): void {
		const markup = trimmedRange(text, lastBlockEnd, offset);
		if (markup) add(markup, `markup: ${firstLineOf(text, markup.from, markup.to)}`, { from: lastBlockEnd, to: offset });
	}
	for (const block of blocksIn(text, blockOpening)) {
		addMarkupBefore(block.from);
		const tag = { from: block.from, to: block.inside.from };
		const label = cutText(oneLine(text.slice(tag.from, tag.to)), MAX_TAG_CHARS);
		// A script's own entries stay at the top level, as in any other file.
		if (block.isCode) entries.push(makeEntry("code", tag, label));
		else add(block, label, block.inside);
		lastBlockEnd = block.to;
	}
	addMarkupBefore(text.length);
	const all = entries.concat(scripts.entries).sort((a, b) => a.startLine - b.startLine);
	checkEntryCount(allEntries(all).length);
	return { ...scripts, entries: all };
}
