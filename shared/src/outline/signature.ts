import type { Node } from "web-tree-sitter";
import { cutText } from "../text/index.ts";
import type { SymbolKind } from "./entry.ts";
import type { Declaration, Language } from "./language.ts";

const MAX_SIGNATURE = 300;
/** What a type alias stands for is its body, and a long one is cut sooner than a signature is. */
const MAX_ALIASED = 100;
const MAX_VALUE = 80;
const MAX_COMMENT = 40;
const MAX_DECORATOR = 60;
const MAX_DECORATORS = 4;
/** Source beyond this much past the name cannot reach the signature, short of comments. */
const MAX_SCANNED = 20_000;

/** Where only a line break parts two members inside braces, a semicolon takes its place. */
function withSeparators(text: string): string {
	const open: string[] = [];
	return text.replace(/[([{]|[)\]}]|(?<=[\w)\]}>"'`])\n(?=[\w$["'])/g, (part) => {
		if (part === "\n") return open.at(-1) === "{" ? "; " : part;
		if ("([{".includes(part)) open.push(part);
		else open.pop();
		return part;
	});
}

/** Joins lines, closing up brackets that were spread over several. Quoted text keeps its spaces. */
export function oneLine(text: string): string {
	const tidy = text.replace(/"[^"\n]*"|'[^'\n]*'|\s+/g, (part) =>
		part.trim() ? part : part.includes("\n") ? "\n" : " ",
	);
	return (tidy.includes("{") ? withSeparators(tidy) : tidy)
		.replace(/([([<])\n|,?\n(?=[)\]>])|,(?=\n\})/g, "$1")
		.replace(/[\n\r\u2028\u2029]/g, " ")
		.trim();
}

/** A string is cut between words and closed again: the start of a key would get past a redactor that knows it whole. */
function cutCode(code: string, max: number): string {
	const cut = cutText(code, max);
	const [, whole, quote, open] = /^((?:"[^"]*"|'[^']*'|`[^`]*`|[^"'`])*)(["'`])(.*)$/s.exec(cut) ?? [];
	if (cut === code || quote === undefined || open?.includes(quote)) return cut;
	return `${whole}${quote}${open?.replace(/\S*$/, "")}…${quote}`;
}

/** The first line of a stretch of source, with `…` when there is more. */
export function beginning(text: string, from: number, to: number, max = MAX_VALUE): string {
	const start = text.slice(from, Math.min(to, from + max * 4));
	const [first = ""] = start.split("\n", 1);
	const shown = cutCode(oneLine(first), max);
	return from + first.length < to && !/….?$/.test(shown) ? `${shown}…` : shown;
}

/** How a comment starts, past its marks and empty lines. */
export function firstWords(text: string, from: number, to: number): string {
	const start = text.slice(from, Math.min(to, from + MAX_SIGNATURE));
	const [words = start.trim().slice(0, 3)] = /[\p{L}\p{N}@].*/u.exec(start) ?? [];
	return cutCode(oneLine(words), MAX_COMMENT);
}

/** Drops the punctuation that led into the body. A call that is cut among its arguments gets `…`. */
const withoutEnd = (signature: string): string =>
	signature
		.replace(/ ?[;:=\\]$/, "")
		.replace(/\($/, "(…")
		.replace(/,$/, signature.split("(").length > signature.split(")").length ? ", …" : "");

export interface Head {
	/** The node that holds the text, and where in it the signature starts and ends at the latest. */
	node: Node;
	/** Decorators that stand before the node. */
	decorators: Node[];
	/** Words shared with other declarations of the same statement: `export const`. */
	lead: string;
}

/** The source from the node's start to `to`, without comments and without the decorators that open it. */
function plainText(language: Language, text: string, node: Node, to: number, decorators: Node[] = []): string {
	let at = node.startIndex;
	if (!/[@#]|\/[/*]|^\[/.test(text.slice(at, to))) return text.slice(at, to);
	// A statement that was set aside has no tree.
	if (node.isExtra) return text.slice(at, to).replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "");
	const limit = node.descendantForIndex(to, to + 1)?.endPosition;
	let plain = "";
	for (const extra of node.descendantsOfType(
		[...language.comments, ...language.decorators],
		node.startPosition,
		limit,
	)) {
		if (extra.startIndex >= to) break;
		if (extra.startIndex < at) continue;
		const before = plain + text.slice(at, extra.startIndex);
		if (language.decorators.includes(extra.type)) {
			if (before.trim()) continue;
			decorators.push(extra);
		}
		plain = before;
		at = extra.endIndex;
	}
	return plain + text.slice(at, to);
}

/** What labels a block: its text up to its body. */
export function labelOf(language: Language, text: string, node: Node, body: Node | null | undefined): string {
	const to = Math.min(body?.startIndex ?? node.endIndex, node.startIndex + MAX_SCANNED);
	const label = withoutEnd(oneLine(plainText(language, text, node, to)));
	// Of `it("works", async () =>`, the callback's empty head says nothing.
	return cutText(label.replace(/, ?(?:async )?(?:\(\) ?=>|function ?\(\))$/, ")"), MAX_SIGNATURE / 2);
}

function valueText(language: Language, text: string, kind: SymbolKind, value: Node): string {
	if (kind !== "type") return beginning(text, value.startIndex, value.endIndex);
	const to = Math.min(value.endIndex, value.startIndex + MAX_SCANNED);
	return cutText(oneLine(plainText(language, text, value, to)), MAX_ALIASED);
}

export function signatureOf(
	language: Language,
	text: string,
	head: Head,
	declaration: Pick<Declaration, "kind" | "nameEnd" | "body" | "value" | "suffix">,
): { signature: string; brief: string } {
	const { node, lead } = head;
	const { kind, nameEnd, body, value, suffix = "" } = declaration;
	const decorators = [...head.decorators];
	const end = (body ?? value)?.startIndex ?? node.endIndex;
	const plain = lead + plainText(language, text, node, Math.min(end, nameEnd + MAX_SCANNED), decorators);
	const named = oneLine(lead + plainText(language, text, node, nameEnd));
	const shown = oneLine(value && !body ? plain + valueText(language, text, kind, value) : plain);
	const notes = decorators
		.map((decorator) => beginning(text, decorator.startIndex, decorator.endIndex, MAX_DECORATOR))
		.filter((note) => language.tellingDecorators?.test(note) ?? true);
	const signature = cutText(withoutEnd(shown) + suffix, Math.max(MAX_SIGNATURE, named.length + 1));
	return {
		signature: [signature, ...notes.slice(0, MAX_DECORATORS), ...(notes.length > MAX_DECORATORS ? ["…"] : [])].join(
			" ",
		),
		brief: kind === "function" ? `${named}(…)` : named + cutText(suffix, MAX_VALUE),
	};
}
