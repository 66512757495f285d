// Finds where an edit's old text occurs in a file, or else which lines resemble it most.
import { countLines, type LineRange } from "@pi-lean/core/text";

/** The least fraction of the wanted text's features (see `featuresOf`) that lines must have to be shown. */
const MIN_SHARED = 0.4;
/** The model may have left out up to this many lines of the file, such as a comment. */
const MAX_OMITTED_LINES = 12;
/** Of a longer match, only the lines that differ are shown, with CONTEXT_LINES on each side. */
const MAX_WHOLE_LINES = 20;
const CONTEXT_LINES = 2;

/** `edit` ignores white space at the end of a line, and takes typographic quotes, dashes and spaces for plain ones. */
const asEditCompares = (lines: string[]): string =>
	lines
		.map((line) => line.normalize("NFKC").trimEnd())
		.join("\n")
		.replace(/[\u2018-\u201B]/g, "'")
		.replace(/[\u201C-\u201F]/g, '"')
		.replace(/[\u2010-\u2015\u2212]/g, "-");
const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** The first `limit` places where `wanted` occurs. */
export function findOccurrences(lines: string[], wanted: string, limit: number): LineRange[] {
	const needle = asEditCompares(linesOf(wanted));
	const textsBefore = asEditCompares(lines)
		.split(needle, limit + 1)
		.slice(0, -1);
	const lineBreaksIn = (text: string) => text.split("\n").length - 1;
	let line = 1;
	return textsBefore.map((before) => {
		const first = line + lineBreaksIn(before);
		line = first + lineBreaksIn(needle);
		return [first, first + countLines(needle) - 1];
	});
}

/** `f(x)` gives `f`, `f (`, `x`, `( x` and `x )`: words, and adjacent pairs of tokens. Order counts, spacing not. */
function featuresOf(line: string): string[] {
	const tokens = line.toLowerCase().match(/[\p{L}\p{N}]+|\S/gu) ?? [];
	return tokens.flatMap((token, index) => [
		...(/[\p{L}\p{N}]/u.test(token) ? [token] : []),
		...(index > 0 ? [`${tokens[index - 1]} ${token}`] : []),
	]);
}

interface NumberedLine {
	number: number;
	text: string;
}

/** Slides a window of as many lines as `wanted` has over `lines`. Returns where it holds the most of their features. */
function bestWindowStart(lines: NumberedLine[], wanted: string[]): number | undefined {
	const wantedFeatures = wanted.flatMap(featuresOf);
	/** How many more of each feature the window needs. The count is negative if the window holds too many. */
	const needed = new Map([...Map.groupBy(wantedFeatures, (each) => each)].map(([each, all]) => [each, all.length]));
	let shared = 0;
	let size = 0;
	function count(features: string[], change: 1 | -1): void {
		size += change * features.length;
		for (const feature of features) {
			const before = needed.get(feature);
			if (before === undefined) continue;
			needed.set(feature, before - change);
			shared += Math.max(0, before) - Math.max(0, before - change);
		}
	}
	const window: string[][] = [];
	let best = { start: 0, shared: 0, size: 0 };
	for (const [index, { text }] of lines.entries()) {
		const features = featuresOf(text);
		window.push(features);
		count(features, 1);
		const leaving = window.length > wanted.length && window.shift();
		if (leaving) count(leaving, -1);
		// Of two windows that hold as much of the wanted text, the one with less other text is nearer.
		if (shared > best.shared || (shared === best.shared && size < best.size))
			best = { start: index + 1 - window.length, shared, size };
	}
	return best.shared > 0 && best.shared >= MIN_SHARED * wantedFeatures.length ? best.start : undefined;
}

/** Extends the window to nearby lines that equal the first and the last wanted line, if it lacks those. */
function growToEnds(lines: NumberedLine[], start: number, wanted: string[]): NumberedLine[] {
	const end = start + wanted.length;
	const window = lines.slice(start, end);
	const isFirst = ({ text }: NumberedLine) => text.trim() === wanted[0]?.trim();
	const isLast = ({ text }: NumberedLine) => text.trim() === wanted.at(-1)?.trim();
	const before = window.some(isFirst) ? [] : lines.slice(Math.max(0, start - MAX_OMITTED_LINES), start);
	const after = window.some(isLast) ? [] : lines.slice(end, end + MAX_OMITTED_LINES);
	return [
		...(before.some(isFirst) ? before.slice(before.findLastIndex(isFirst)) : []),
		...window,
		...after.slice(0, after.findIndex(isLast) + 1),
	];
}

/** Leaves out the lines at each end that the model already had right. */
function differingLines(match: NumberedLine[], wanted: string[]): NumberedLine[] {
	// The match is compared with the wanted lines from its start, and from its end. It may be the longer of the two.
	const differs = (text: string, other = "") => text.trimEnd() !== other.trimEnd();
	const first = match.findIndex(({ text }, index) => differs(text, wanted[index]));
	const last = match.findLastIndex(({ text }, index) => differs(text, wanted[index + wanted.length - match.length]));
	if (first === -1 || last === -1) return match;
	return match.slice(Math.max(0, Math.min(first, last) - CONTEXT_LINES), Math.max(first, last) + CONTEXT_LINES + 1);
}

/** Blank lines are left out of the comparison, since models often miscount them. */
export function findNearestLines(fileLines: string[], wantedText: string): LineRange | undefined {
	const lines = fileLines.flatMap((text, index) => (text.trim() ? { number: index + 1, text } : []));
	const wanted = linesOf(wantedText).filter((line) => line.trim());
	const start = bestWindowStart(lines, wanted);
	const match = start === undefined ? [] : growToEnds(lines, start, wanted);
	const shown = match.length > MAX_WHOLE_LINES ? differingLines(match, wanted) : match;
	const first = shown[0]?.number;
	const last = shown.at(-1)?.number;
	if (!first || !last) return undefined;
	// One more line at each end covers a line that the model left out there.
	const hasText = (number: number) => Boolean(fileLines[number - 1]?.trim());
	return [hasText(first - 1) ? first - 1 : first, hasText(last + 1) ? last + 1 : last];
}
