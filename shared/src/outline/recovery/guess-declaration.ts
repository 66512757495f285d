// Guesses from its keyword what a statement declares, when its syntax is newer than the grammar or simply wrong.
import type { Declaration } from "../languages/language.ts";
import type { ScannedStatement } from "../prescan/statements.ts";

const NAME = String.raw`([\p{ID_Start}_$][\p{ID_Continue}$]*)`;
const MAX_HEAD_CHARS = 1000;

/** The pattern for a name with `before` and `after` around it. */
const form = (kind: Declaration["kind"], before: RegExp, after = /(?:)/) => ({
	kind,
	pattern: new RegExp(`${before.source}${NAME}(?=${after.source})`, "u"),
});

const FORMS = [
	// A receiver or type parameters may stand before the name: `func (r R) name`, `fun <T> List<T>.name`.
	form("function", /\b(?:fun|func|fn|function|def)\b[ *&]*(?:(?:\( *\)|<[^<>(]*>) *)?(?:[\w<>?]+\.)*/),
	form("type", /\b(?:class|struct|interface|trait|enum|object|record|type|module) +(?:class +|struct +)?/),
	form("variable", /\b(?:val|var|let|const) +/, / *[:=]/),
	// A function without a keyword: `int size() {`.
	form("function", /[\w>\]?] +/, / *(?:<[^<>(]*>)?\( *\)[^=;(]*(?:\{|=>)/),
];

export function guessDeclaration({ from, masked, block }: ScannedStatement): Declaration | undefined {
	const head = masked.slice(0, Math.min(MAX_HEAD_CHARS, (block?.from ?? Number.POSITIVE_INFINITY) - from));
	const [earliest] = FORMS.flatMap(({ kind, pattern }) => {
		const match = pattern.exec(head);
		return match?.[1] ? { kind, name: match[1], end: match.index + match[0].length } : [];
	}).sort((a, b) => a.end - b.end);
	// A match after `=` is part of a value, and declares nothing.
	if (!earliest || /[^=!<>]=[^=>]/.test(head.slice(0, earliest.end))) return undefined;
	// `block` is the inside of the braces, and the body starts at the `{`.
	const bodyStart = block && block.from - Number(head.endsWith("{"));
	const body = bodyStart !== undefined && bodyStart >= from + earliest.end ? { startIndex: bodyStart } : undefined;
	return { role: "declaration", kind: earliest.kind, names: [earliest.name], nameEnd: from + earliest.end, body };
}
