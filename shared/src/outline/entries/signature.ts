import type { Node } from "web-tree-sitter";
import { cutText } from "../../text/index.ts";
import type { Declaration } from "../languages/language.ts";
import type { SymbolKind } from "../model/entry.ts";
import { withoutComments } from "../prescan/lexer.ts";
import { endOfCode } from "./span.ts";
import type { Walk } from "./walk.ts";

const MAX_SIGNATURE_CHARS = 300;
/** The right side of a type alias is like a body, so it is cut shorter than a signature. */
const MAX_ALIASED_TYPE_CHARS = 100;
const MAX_VALUE_CHARS = 80;
const MAX_COMMENT_CHARS = 40;
const MAX_DECORATOR_CHARS = 60;
const MAX_DECORATORS = 4;
/** Only this much source after the name is read. More could not fit in a signature, unless it were mostly comments. */
const MAX_SCANNED_CHARS = 20_000;
/** Without one of these marks, a text has no comment or decorator in any language, and its tree need not be searched. */
const COMMENT_MARK = /#|\/[/*]|--/;
const DECORATOR_MARK = /@|^\[/;
/** The end of `it("works", async () =>`, which is shown as `it("works")`. */
const EMPTY_CALLBACK_HEAD = /, ?(?:async )?(?:\(\) ?=>|function ?\(\))$/;

/** Puts a semicolon between members in braces that only a line break separates: `{a\nb}` becomes `{a; b}`. */
function withSeparators(text: string): string {
	const open: string[] = [];
	return text.replace(/[([{]|[)\]}]|(?<=[\w)\]}>"'`])\n(?=[\w$["'])/g, (part) => {
		if (part === "\n") return open.at(-1) === "{" ? "; " : part;
		if ("([{".includes(part)) open.push(part);
		else open.pop();
		return part;
	});
}

/** Joins lines: `f(\n a,\n b,\n)` becomes `f(a, b)`. Quoted text keeps its spaces. */
export function oneLine(text: string): string {
	if (!/[^\S ]| {2}/.test(text)) return text.trim();
	// Quoted text is matched only to skip it. Other white space shrinks to one line break or one space.
	const tidy = text.replace(/"[^"\n]*"|'[^'\n]*'|\s{2,}|[^\S ]/g, (part) =>
		part.trim() ? part : part.includes("\n") ? "\n" : " ",
	);
	return (tidy.includes("{") ? withSeparators(tidy) : tidy)
		.replace(/([([<])\n|,?\n(?=[)\]>])|,(?=\n\})/g, "$1")
		.replace(/[\n\r\u2028\u2029]/g, " ")
		.trim();
}

/**
 * Cuts code to `max` characters. A string is cut between words and closed again, because an extension that redacts
 * secrets would not recognise the first half of a key.
 */
function cutCode(code: string, max: number): string {
	const cut = cutText(code, max);
	if (cut === code) return cut;
	const [, beforeQuote, quote, afterQuote] = /^((?:"[^"]*"|'[^']*'|`[^`]*`|[^"'`])*)(["'`])(.*)$/s.exec(cut) ?? [];
	if (quote === undefined || afterQuote?.includes(quote)) return cut;
	return `${beforeQuote}${quote}${afterQuote?.replace(/\S*$/, "")}…${quote}`;
}

/** The first line of a range of source, with `…` when there is more. */
export function firstLineOf(text: string, from: number, to: number, max = MAX_VALUE_CHARS): string {
	const start = text.slice(from, Math.min(to, from + max * 4));
	const first = start.slice(0, `${start}\n`.indexOf("\n"));
	const shown = cutCode(oneLine(first), max);
	return from + first.length < to && !/….?$/.test(shown) ? `${shown}…` : shown;
}

/** A comment's first words, without marks such as `/**` and empty lines. */
export function firstWords(text: string, from: number, to: number): string {
	const start = text.slice(from, Math.min(to, from + MAX_SIGNATURE_CHARS));
	const [words = start.trim().slice(0, 3)] = /[\p{L}\p{N}@].*/u.exec(start) ?? [];
	return cutCode(oneLine(words), MAX_COMMENT_CHARS);
}

/** Drops the punctuation before the body: `def f():` becomes `def f()`. A call that is cut short, `f(a,`, gets `…`. */
function withoutTrailingPunctuation(signature: string): string {
	const bare = ";:=\\".includes(signature.slice(-1))
		? signature.slice(0, signature.at(-2) === " " ? -2 : -1)
		: signature;
	if (bare.endsWith("(")) return `${bare}…`;
	if (!bare.endsWith(",")) return bare;
	return bare.split("(").length > bare.split(")").length ? `${bare} …` : bare.slice(0, -1);
}

interface DeclarationHead {
	node: Node;
	/** Decorators that stand before the node. */
	decorators: Node[];
	/** Words shared with other declarations of the same statement: `export const`. */
	sharedPrefix: string;
}

/**
 * A range of the node's text, without comments. If `decorators` is given, the decorators at the start of the range are
 * removed from the text and added to that array.
 */
function textWithoutComments(walk: Walk, node: Node, [from, to]: [number, number], decorators?: Node[]): string {
	const { language, text } = walk;
	const source = text.slice(from, to);
	if (!COMMENT_MARK.test(source) && !(decorators && DECORATOR_MARK.test(source))) return source;
	// The lexer also finds comments in a statement that did not parse, whose node is a filler comment (`isExtra`). But
	// only the tree knows decorators.
	const lexer = language.braces?.lexer;
	if (lexer && (!decorators || node.isExtra)) return withoutComments(source, lexer);
	const endOfSearch = { row: node.startPosition.row + text.slice(node.startIndex, to).split("\n").length, column: 0 };
	let kept = "";
	let at = from;
	const types = decorators ? [...language.comments, ...language.decorators] : language.comments;
	for (const extra of node.descendantsOfType(types, node.startPosition, endOfSearch)) {
		if (extra.startIndex >= to) break;
		if (extra.startIndex < at) continue;
		const before = kept + text.slice(at, extra.startIndex);
		if (language.decorators.includes(extra.type)) {
			if (before.trim()) continue;
			decorators?.push(extra);
		}
		kept = before;
		at = extra.endIndex;
	}
	const rest = text.slice(at, to);
	return kept + (lexer && rest.includes("/") ? withoutComments(rest, lexer) : rest);
}

/** A block's label: its text up to its body, such as `describe("cart")`. */
export function labelOf(walk: Walk, node: Node, body: Node | null | undefined): string {
	const to = Math.min(body?.startIndex ?? node.endIndex, node.startIndex + MAX_SCANNED_CHARS);
	const label = withoutTrailingPunctuation(oneLine(textWithoutComments(walk, node, [node.startIndex, to], [])));
	return cutText(label.replace(EMPTY_CALLBACK_HEAD, ")"), MAX_SIGNATURE_CHARS / 2);
}

function valueText(walk: Walk, kind: SymbolKind, value: Node): string {
	if (kind !== "type") return firstLineOf(walk.text, value.startIndex, endOfCode(walk.text, value));
	const to = Math.min(value.endIndex, value.startIndex + MAX_SCANNED_CHARS);
	return cutText(oneLine(textWithoutComments(walk, value, [value.startIndex, to])), MAX_ALIASED_TYPE_CHARS);
}

/** A declaration's line in the outline, in full and in brief. */
export function signatureOf(walk: Walk, head: DeclarationHead, declaration: Declaration) {
	const { language, text } = walk;
	const { kind, nameEnd, body, value, range, suffix = "" } = declaration;
	const { node, sharedPrefix } = head;
	// `head.decorators` also holds leading keywords, such as Dart's `final` or C++'s `export`. Those start the signature.
	const isModifier = ({ startIndex }: Node) => /[\w(]/.test(text.charAt(startIndex));
	const decorators = head.decorators.filter((each) => !isModifier(each));
	const start = head.decorators.find(isModifier)?.startIndex ?? range?.from ?? node.startIndex;
	const end = (body ?? value)?.startIndex ?? range?.to ?? node.endIndex;
	const upToName = sharedPrefix + textWithoutComments(walk, node, [start, Math.min(nameEnd, end)], decorators);
	const afterName = textWithoutComments(walk, node, [nameEnd, Math.min(end, nameEnd + MAX_SCANNED_CHARS)]);
	const shownValue = value && !body ? valueText(walk, kind, value) : "";

	const named = oneLine(upToName);
	const shown = withoutTrailingPunctuation(oneLine(upToName + afterName + shownValue));
	const signature = cutText(shown + suffix, Math.max(MAX_SIGNATURE_CHARS, named.length + 1));
	const brief = kind === "function" ? `${named}(…)` : named + cutText(suffix, MAX_VALUE_CHARS);
	if (decorators.length === 0) return { signature, brief };
	const isShown = ({ startIndex }: Node) =>
		language.shownDecorators?.test(text.slice(startIndex, startIndex + MAX_DECORATOR_CHARS)) ?? true;
	const shownDecorators = decorators
		.filter(isShown)
		.map((decorator) => firstLineOf(text, decorator.startIndex, endOfCode(text, decorator), MAX_DECORATOR_CHARS));
	const more = shownDecorators.length > MAX_DECORATORS ? ["…"] : [];
	return { signature: [signature, ...shownDecorators.slice(0, MAX_DECORATORS), ...more].join(" "), brief };
}
