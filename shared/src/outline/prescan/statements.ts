// Splits a block of a language with braces into statements, by brackets and line ends alone.
import type { BraceSyntax } from "./braces.ts";

export interface Statement {
	from: number;
	to: number;
	/** Its text with comments, strings and the insides of brackets blanked, at the same offsets. */
	shape: string;
	/** The inside of its last pair of braces. */
	block?: { from: number; to: number };
}

const GOES_ON = /^(?:[{,.)=?|&>]|:(?!:)|\w+;|(?:else|catch|finally|extends|implements|where|by|get|set)\b)/;
const WAITS = /(?:[,=:|&.(<+-]|=>|^\s*(?:@|#\[).*)$/;
const LABEL = /^[\w ]+:$/;
const LONE_MACRO = /^_*[A-Z]\w*(?<![a-z]\w*)\s*(?:\(\s*\))?$/;
/** After a macro on a line of its own, these show that it was no part of what follows. */
const STARTS_ANEW =
	/^(?:$|[\w ]+:$|_*[A-Z][A-Z\d_]*\s*(?:\(\s*\))?;?$|(?:namespace|class|struct|enum|typedef|template|using|extern|static)\b)/;

export const isLoneMacro = (shape: string): boolean => LONE_MACRO.test(shape.replace(/;$/, ""));

/** Line breaks inside brackets and literals go too, so that a line of the result is a line of the block itself. */
function shapeOf(text: string, from: number, to: number, { lexer }: BraceSyntax): string {
	let [shape, at] = ["", from];
	for (let token = lexer.next(text, at); token && token.from < to; token = lexer.next(text, at)) {
		const mark = text.charAt(token.from);
		const isBracket = "([{".includes(mark);
		const end = isBracket ? lexer.closeOf(text, token.from) + 1 || to : token.to;
		const isBlank = mark === "#" || /^\/[/*]/.test(text.slice(token.from, token.from + 2));
		const ends = isBlank ? "  " : isBracket ? mark + text[end - 1] : '""';
		const length = end - token.from;
		shape +=
			text.slice(at, token.from) +
			(length === 1 && !isBlank ? mark : (ends.charAt(0).padEnd(length - 1) + ends[1]).slice(0, length));
		at = end;
	}
	return shape + text.slice(at, to);
}

export function statementsIn(text: string, from: number, to: number, syntax: BraceSyntax): Statement[] {
	const whole = shapeOf(text, from, to, syntax);
	const lines = [...whole.matchAll(/\S(?:[^\n]*\S)?/g)];
	const statements: Statement[] = [];
	let start: number | undefined;
	for (const [index, { 0: line, index: at }] of lines.entries()) {
		const isFirst = start === undefined;
		start ??= at;
		const [end, next] = [at + line.length, lines[index + 1]];
		const following = next?.[0] ?? "";
		const isParted = /\n[^\n]*\n/.test(whole.slice(end, next?.index));
		const isEnded =
			/[;}]$/.test(line) ||
			(syntax.endsAtLineEnd && !WAITS.test(line)) ||
			(isFirst && (LABEL.test(line) || (isLoneMacro(line) && (isParted || STARTS_ANEW.test(following)))));
		const goesOn = line.endsWith(";") ? following.startsWith("{") : GOES_ON.test(following) && !LABEL.test(line);
		if (next && (!isEnded || goesOn)) continue;
		const shape = whole.slice(start, end);
		const [open, close] = [shape.lastIndexOf("{"), shape.lastIndexOf("}")].map((each) => from + (start ?? 0) + each);
		const block =
			shape.includes("{") && open !== undefined && close !== undefined ? { from: open + 1, to: close } : undefined;
		statements.push({ from: from + start, to: from + end, shape, block });
		start = undefined;
	}
	return statements;
}
