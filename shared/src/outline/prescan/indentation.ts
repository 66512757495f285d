// Finds the function bodies, parameters, docstrings and data that can be cut from Python.
import type { Cut } from "./cuts.ts";
import { matchEnd } from "./tokens.ts";

const quoted = (quote: string) =>
	String.raw`${quote}{3}[^\\${quote}]*(?:(?:\\[^]|${quote}(?!${quote}{2}))[^\\${quote}]*)*(?:${quote}{3})?|` +
	String.raw`${quote}[^\\\n${quote}]*(?:\\\r?[^][^\\\n${quote}]*)*${quote}?`;
export const PYTHON_LITERAL = new RegExp(String.raw`#[^\n]*|${quoted('"')}|${quoted("'")}`);
const TOKEN = new RegExp(String.raw`\n|[()[\]{}]|\\\r?\n|${PYTHON_LITERAL.source}`, "g");
const INDENT = /[ \t]*/y;
const DEF = /(?:async[ \t]+)?def[ \t]/y;
const DEFINITION = /\n[ \t]*(?:async def|def|class) /y;
const OPENS_DATA = /[\w.]+(?:: [^\n=]+)? = [\w.]*[([{]\r?(?=\n)/y;

/** A statement, with the lines that its brackets and strings take in. A blank line or a comment has no code. */
interface Line {
	start: number;
	code: { from: number; to: number };
	end: number;
}

/** The statement that starts at `start`. Nothing if its brackets do not balance. */
function lineAt(text: string, start: number): Line | undefined {
	INDENT.lastIndex = start;
	INDENT.test(text);
	const from = INDENT.lastIndex;
	let [depth, end, comment] = [0, text.length, text.length];
	TOKEN.lastIndex = from;
	for (let token = TOKEN.exec(text); token; token = TOKEN.exec(text)) {
		const mark = text[token.index];
		if (mark === "(" || mark === "[" || mark === "{") depth++;
		else if (mark === ")" || mark === "]" || mark === "}") depth--;
		// Quotes inside an f-string's braces can pass a bracket off as code, and a later one can cancel it out.
		else if (depth > 0 && mark === "\n" && matchEnd(DEFINITION, text, token.index) !== -1) return undefined;
		else if (depth <= 0 && mark === "#") comment = token.index;
		else if (depth <= 0 && mark === "\n") {
			end = token.index;
			break;
		}
	}
	let to = Math.min(comment, end);
	while (to > from && text.charCodeAt(to - 1) <= 32) to--;
	return depth === 0 ? { start, code: { from, to }, end } : undefined;
}

const indentOf = ({ start, code }: Line): number => code.from - start;

function opensFunction(text: string, { code }: Line): boolean {
	DEF.lastIndex = code.from;
	return text[code.to - 1] === ":" && DEF.test(text);
}

function docstringCut(text: string, { code: { from, to } }: Line): Cut[] {
	const isDocstring = text.startsWith('"""', from) && text.indexOf('"""', from + 3) === to - 3;
	return isDocstring ? [{ from: from + 3, to: to - 3 }] : [];
}

/** Blanks a function's parameters and return type for the parser. */
function signatureCut(text: string, { code: { from, to } }: Line): Cut[] {
	const head = text.slice(from, to);
	const open = head.search(/[([]/);
	const isPlain = head[open] === "(" && !head.includes("#") && /[^\s\\]:$/.test(head);
	return isPlain ? [{ from: from + open + 1, to: to - 1, after: ")", isForParserOnly: true }] : [];
}

/** Cuts the inside of a value in brackets, since the outline shows only its first line. */
function dataCut(text: string, { code: { from, to } }: Line, keptBodies: ReadonlySet<number>): Cut[] {
	OPENS_DATA.lastIndex = from;
	const start = OPENS_DATA.test(text) ? OPENS_DATA.lastIndex : to;
	const isClosed = start < to && /\n[ \t]*[)\]}]$/.test(text.slice(text.lastIndexOf("\n", to - 1), to));
	return isClosed && !keptBodies.has(start) ? [{ from: start, to: to - 1, needsConfirming: true }] : [];
}

/** The cuts for a text, in order. Nothing if the brackets do not balance. */
export function indentationCuts(text: string, keptBodies: ReadonlySet<number>): Cut[] | undefined {
	const cuts: Cut[] = [];
	/** The function that is being passed, its last statement so far, and the last of its comments after that. */
	let open: { head: Line; last?: Line; comment?: Line } | undefined;
	function close(): void {
		const { head, last, comment } = open ?? {};
		open = undefined;
		if (!head || !last) return;
		cuts.push(...signatureCut(text, head));
		// One word on the body's last line stands for all of it.
		cuts.push({ from: head.end, to: last.code.to, after: `${text.slice(head.start, head.code.from)} pass` });
		if (comment) cuts.push({ from: last.end, to: comment.end });
	}
	for (let start = Number(text[0] === "\uFEFF"); start < text.length; ) {
		const line = lineAt(text, start);
		if (!line) return undefined;
		start = line.end + 1;
		const hasCode = line.code.to > line.code.from;
		if (open && indentOf(line) > indentOf(open.head)) {
			if (hasCode) open = { head: open.head, last: line };
			else if (text[line.code.from] === "#") open.comment = line;
		} else if (hasCode) {
			close();
			if (opensFunction(text, line)) open = { head: line };
			else cuts.push(...docstringCut(text, line), ...dataCut(text, line, keptBodies));
		}
	}
	close();
	return cuts;
}
