// Guesses from its keyword what a statement declares, when its syntax is newer than the grammar or simply wrong.
import type { Declaration } from "../languages/language.ts";
import type { ScannedStatement } from "../prescan/statements.ts";

const NAME = String.raw`([\p{ID_Start}_$][\p{ID_Continue}$]*)`;
const MAX_HEAD_CHARS = 1000;

const patternOf = (source: string): RegExp => new RegExp(source, "u");

const PATTERNS: [Declaration["kind"], RegExp][] = [
	// A receiver or type parameters may stand between the keyword and the name.
	[
		"function",
		patternOf(String.raw`\b(?:fun|func|fn|function|def)\b[ *&]*(?:(?:\( *\)|<[^<>(]*>) *)?(?:[\w<>?]+\.)*${NAME}`),
	],
	[
		"type",
		patternOf(
			String.raw`\b(?:class|struct|interface|trait|enum|object|record|type|module) +(?:class +|struct +)?${NAME}`,
		),
	],
	["variable", patternOf(String.raw`\b(?:val|var|let|const) +${NAME}(?= *[:=])`)],
	// A function without a keyword: `int size() {`.
	["function", patternOf(String.raw`[\w>\]?] +${NAME}(?= *(?:<[^<>(]*>)?\( *\)[^=;(]*(?:\{|=>))`)],
];

export function guessDeclaration({ from, masked, block }: ScannedStatement): Declaration | undefined {
	const head = masked.slice(0, Math.min(MAX_HEAD_CHARS, (block?.from ?? Number.POSITIVE_INFINITY) - from));
	const [first] = PATTERNS.flatMap(([kind, pattern]) => {
		const match = pattern.exec(head);
		return match?.[1] ? { kind, name: match[1], end: match.index + match[0].length } : [];
	}).sort((a, b) => a.end - b.end);
	// A match after `=` is part of a value, and declares nothing.
	if (!first || /[^=!<>]=[^=>]/.test(head.slice(0, first.end))) return undefined;
	const bodyStart = block && block.from - Number(head.endsWith("{"));
	const body = bodyStart !== undefined && bodyStart >= from + first.end ? { startIndex: bodyStart } : undefined;
	return { role: "declaration", kind: first.kind, names: [first.name], nameEnd: from + first.end, body };
}
