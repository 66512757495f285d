// Where a statement ends that has a value or an expression in it, which no pattern can follow.
import { indentStart } from "../../text/index.ts";
import type { BraceSyntax } from "./brace-syntax.ts";
import { matchEnd, opensComment } from "./tokens.ts";

/** By indentation: the line break before the next line of code that is not indented further, and carries nothing on. */
const outdentedLines: RegExp[] = [];
const outdentedLine = (indent: number): RegExp =>
	(outdentedLines[indent] ??= new RegExp(
		String.raw`\n(?![ \t]{${indent}}[ \t)\]}>|&?:.+]|[ \t]*(?:\r?\n|\/[/*]))`,
		"g",
	));

const MAX_INDENT = 200;
const TYPE_ARGUMENTS = /(?<=\w)<[^<>=]*(?:<[^<>=]*>[^<>=]*)*>/g;
const ENDS_UNFINISHED = /(?:[=|&?:.+*%^~<-]|=>|\bextends)$/;
const CARRIES_ON = /^(?:[|&?:.+>=-]|(?:extends|as)\b)/;

/** Whether some line break has no operator on either side, so that the next line may be a statement, however indented. */
function hasLooseLine(masked: string, { endsAtLineEnd, continuesByIndent }: BraceSyntax): boolean {
	if (!endsAtLineEnd || !masked.includes("\n")) return false;
	const lines = masked.match(/\S(?:[^\n]*\S)?/g) ?? [];
	// Where indentation makes a body, its first line settles it.
	const later = lines.slice(1, continuesByIndent ? 2 : undefined);
	return later.some((line, above) => !CARRIES_ON.test(line) && !ENDS_UNFINISHED.test(lines[above] ?? ""));
}

/**
 * The text from `from` to the end of the statement that starts at `start`, without its semicolon, or its comma if it
 * `isInList`. Comments, strings and the insides of brackets are blanked in it. The layout says where it ends, and the
 * brackets must agree. Nothing if they do not, or if the stretch may declare several names.
 */
export function maskedRestOf(
	text: string,
	start: number,
	from: number,
	syntax: BraceSyntax,
	isInList = false,
): string | undefined {
	const { lexer } = syntax;
	const indent = start - (indentStart(text, start) ?? 0);
	if (indent > MAX_INDENT) return undefined;
	const found = matchEnd(outdentedLine(indent), text, from);
	let [masked, at, end] = ["", from, found === -1 ? text.length : found];
	let hasSemicolon = false;
	// The lexer is given only this stretch, or it would search on for its next token to the end of the file.
	const stretch = text.slice(0, end);
	for (let token = lexer.next(stretch, at); token; token = lexer.next(stretch, at)) {
		const mark = text.charAt(token.from);
		if (mark === ";") {
			[end, hasSemicolon] = [token.from, true];
			break;
		}
		const isBracket = "([{".includes(mark);
		const to = isBracket ? lexer.closeOf(stretch, token.from) + 1 : token.to;
		if (to === 0 || to === end || ")]}#".includes(mark)) return undefined;
		const [first, last] = opensComment(text, token.from) ? "  " : isBracket ? mark + text[to - 1] : '""';
		masked += text.slice(at, token.from) + (first ?? "").padEnd(to - token.from - 1) + last;
		at = to;
	}
	const whole = (masked + text.slice(at, end)).trimEnd();
	const rest = isInList && whole.endsWith(",") ? whole.slice(0, -1) : whole;
	// `a = 1, b = 2`
	const hasComma = rest.includes(",") && rest.replace(TYPE_ARGUMENTS, "").includes(",");
	const isUnfinished = !hasSemicolon && ENDS_UNFINISHED.test(rest);
	return hasComma || isUnfinished || hasLooseLine(rest, syntax) ? undefined : rest;
}
