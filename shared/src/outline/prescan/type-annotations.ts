// Puts a short name in the place of each TypeScript type that no rule looks into. Types are most of what is left to
// parse once the bodies are gone, and hold nearly all the syntax that the grammar rejects.
import { blanked } from "../../text/index.ts";
import { type Lexer, matchEnd } from "./tokens.ts";

const MAX_TYPE_CHARS = 20_000;
const MAX_ANGLE_DEPTH = 30;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const COMMENT = String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$)`;
const GAP = String.raw`(?:\s|${COMMENT})*`;
const sticky = (source: string) => new RegExp(source, "y");

const SPACE = sticky(GAP);
const PREFIX = sticky(`(?:(?:[|&?]|(?:keyof|typeof|readonly|new|infer|unique|asserts|abstract) )${GAP})*`);
const ATOM = sticky(String.raw`-?[\w$.]+|${STRING}`);
const OPERATOR = sticky(String.raw`[|&](?![|&])|(?:extends|is)\s|[?:]\s|=>`);
const IN_ANGLES = new RegExp(String.raw`${STRING}|${COMMENT}|=>|&&|\|\||[<>()[\]{};/"']`, "g");
const ANGLE = new RegExp(String.raw`${STRING}|${COMMENT}|(<)(?<=[A-Za-z_$]\d*\??<)(?![<= ])`, "g");
/** What can follow `>` only where it means "greater than", and so closes no type arguments. */
const COMPARED = /[ \t]*(?!(?:extends|implements|as|is|satisfies)\b)[\w$"'!-]/y;
const MODIFIERS = "export|declare|const|let|var|public|private|protected|static|readonly|override|abstract";
/** The name of a variable or field, an empty parameter list, or the head of an alias. */
const ANNOTATED = new RegExp(
	String.raw`\n[ \t]*(?:(?:${MODIFIERS}) )*(?:[\w$#]+[?!]?:|(type) [\w$]+(?:<\s*\w+\s*>)? =)\s|\(\s*\):\s`,
	"g",
);
/** A property of an object literal has a comma or a brace after it, and its value is no type. */
const AFTER_TYPE = sticky(String.raw`;| =| \{\r?\n|[ \t]*(?:\/\/.*)?\r?\n${GAP}[\w$"'[(<=]`);

/** Just after the `>` that closes the one at `open`, or -1. */
function anglesEnd(text: string, open: number, lexer: Lexer): number {
	for (let [at, depth] = [open, 0]; at > 0 && at < open + MAX_TYPE_CHARS && depth < MAX_ANGLE_DEPTH; ) {
		IN_ANGLES.lastIndex = at;
		const [mark = ";"] = IN_ANGLES.exec(text) ?? [];
		at = IN_ANGLES.lastIndex;
		if (mark === "<") depth++;
		else if (mark === ">" && --depth === 0) return matchEnd(COMPARED, text, at) === -1 ? at : -1;
		else if ("([{".includes(mark)) at = lexer.closeOf(text, at - 1) + 1;
		else if (`)]};/"'`.includes(mark) || mark === "&&" || mark === "||") break;
	}
	return -1;
}

/** Just after the type that starts at `from`, or -1. */
function typeEnd(text: string, from: number, lexer: Lexer): number {
	const groupEnd = (at: number) => (text[at] === "<" ? anglesEnd(text, at, lexer) : lexer.closeOf(text, at) + 1 || -1);
	let isConditional = false;
	for (let at = from; at < from + MAX_TYPE_CHARS; ) {
		at = matchEnd(PREFIX, text, matchEnd(SPACE, text, at));
		at = "([{<".includes(text[at] ?? ";") ? groupEnd(at) : matchEnd(ATOM, text, at);
		while (at !== -1 && "([<.".includes(text[at] ?? ";"))
			at = text[at] === "." ? matchEnd(ATOM, text, at) : groupEnd(at);
		if (at === -1) break;
		const next = matchEnd(SPACE, text, at);
		const [mark, after] = [text[next], matchEnd(OPERATOR, text, next)];
		isConditional ||= mark === "e";
		if (after === -1 || (mark === "=" && text[at - 1] !== ")") || ((mark === "?" || mark === ":") && !isConditional))
			return at;
		at = after;
	}
	return -1;
}

/** A stretch to replace, and the text that its replacement starts with. */
type Stretch = [from: number, to: number, start: string];

/** `find` gives the stretch for a match, if it has one. What takes its place starts and ends where it did. */
function replaceStretches(
	text: string,
	pattern: RegExp,
	find: (match: RegExpExecArray) => Stretch | undefined,
): string {
	let [result, copied] = ["", 0];
	pattern.lastIndex = 0;
	for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
		const [from, to, start] = find(match) ?? [0, 0, ""];
		const source = text.slice(from, Math.max(from, to));
		// The match may lie in a template, whose end must stay.
		if (source.length < 4 || source.includes("`") || /[\r\n]/.test(source.slice(0, start.length))) continue;
		result += `${text.slice(copied, from)}${start}${blanked(source.slice(start.length, -1))}_`;
		copied = to;
		pattern.lastIndex = to;
	}
	return result + text.slice(copied);
}

/** The source with its type arguments and type annotations blanked down to `_`, at the same offsets. */
export function withoutTypes(source: string, lexer: Lexer): string {
	const text = replaceStretches(source, ANGLE, ({ 1: angle, index }) => {
		const end = angle ? anglesEnd(source, index, lexer) : -1;
		return end === -1 ? undefined : [index + 1, index + source.slice(index, end - 1).trimEnd().length, ""];
	});
	return replaceStretches(text, ANNOTATED, ({ 0: head, 1: isAlias, index }) => {
		const from = matchEnd(SPACE, text, index + head.length);
		const to = typeEnd(text, from, lexer);
		// The members of an alias are listed.
		if (to === -1 || matchEnd(AFTER_TYPE, text, to) === -1 || (isAlias && text[to - 1] === "}")) return undefined;
		return [from, to, isAlias ? "_|" : ""];
	});
}
