// Turns the targets in one file into parts: the whole file or ranges of it, with names looked up and overlaps merged.
import { describeGaps } from "@pi-lean/core/files";
import {
	describeLongImports,
	describeMentions,
	type Entry,
	formatSpan,
	importsUsedBy,
	languageOfFile,
	nearestNames,
	qualifiedName,
} from "@pi-lean/core/outline";
import { type LineRange, plural } from "@pi-lean/core/text";
import type { Mode } from "../request.ts";
import { lookUpName } from "./look-up-name.ts";
import type { OpenFile } from "./open-file.ts";
import type { Range, Target } from "./target.ts";

/** If more characters than this precede or follow a symbol on its line, as in minified code, they are left out. */
const MAX_UNRELATED_CHARS = 1000;
const MAX_LISTED_NAMESAKES = 5;

export interface FilePart {
	file: OpenFile;
	/** Absent for the whole file. */
	range?: Required<Range>;
	/** The column at which the part ends in its last line, if a long stretch of unrelated text follows there. */
	stopColumn?: number;
	/** A remark for the section's header. */
	note?: string;
	/** The symbols that were asked for by name, and that the range holds. */
	symbols?: Entry[];
	/** Import statements to show before the range. */
	imports?: LineRange[];
}

/** Something that was asked for, and that cannot be shown. */
export interface Problem {
	path: string;
	problem: string;
}

export type Part = FilePart | Problem;

/** A part, with the position in the call of the first target that asked for it. */
export type PositionedPart = [position: number, part: Part];

function partForRange(file: OpenFile, { first, last, skip = 0 }: Range): Part {
	const { path, lines } = file;
	const isPartlyLoaded = Boolean(file.nextLine);
	const asked = `${first}-${last ?? ""}`;
	if (last !== undefined && last < first) return { path, problem: `the range ${asked} is reversed` };
	if (first > lines.length) {
		if (isPartlyLoaded) return { path, problem: `the range ${asked} is too far in; use read with offset ${first}` };
		return { path, problem: `the range ${asked} is past the end; the file has ${plural(lines.length, "line")}` };
	}
	const note = last !== undefined && last > lines.length && !isPartlyLoaded ? "the range runs past the end" : undefined;
	return { file, range: { first, last: Math.min(last ?? lines.length, lines.length), skip }, note };
}

function partsForName(file: OpenFile, name: string, mode: Mode): Part[] {
	const { path, text, structure: { outline, cause = "this kind of file has no outline" } = {} } = file;
	if (!outline) return [{ path, problem: `cannot look up "${name}": ${cause}` }];
	if (outline.isRough)
		return [{ path, problem: `cannot look up "${name}": this kind of file has only a rough map, in mode "outline"` }];
	const { matches, namesakes, remark } = lookUpName(outline, name);
	if (matches.length === 0) {
		const nearest = nearestNames(outline, name).join(", ");
		const advice = outline.doubt ?? (nearest ? `nearest: ${nearest}` : "it has no names");
		const hints = [advice, describeMentions(text, name), ...describeGaps(file)].filter(Boolean);
		return [{ path, problem: `no symbol, heading or key "${name}"; ${hints.join("; ")}` }];
	}
	const others = namesakes.map((entry) => `${qualifiedName(entry)} ${formatSpan(entry.startLine, entry.endLine)}`);
	const listed = others.slice(0, MAX_LISTED_NAMESAKES).join(", ") + (others.length > MAX_LISTED_NAMESAKES ? ", …" : "");
	const note = outline.doubt ?? remark ?? (listed ? `same name: ${listed}` : undefined);
	const columnOf = (offset: number) => offset - (text.lastIndexOf("\n", offset - 1) + 1);
	return matches.map((symbol) => {
		const { source, endLine } = symbol;
		const column = columnOf(source.from);
		const skip = column > MAX_UNRELATED_CHARS && mode !== "outline" ? column : 0;
		const endColumn = columnOf(source.to);
		const isLineLong = endColumn > 0 && (file.lines[endLine - 1]?.length ?? 0) - endColumn > MAX_UNRELATED_CHARS;
		const stopColumn = isLineLong && mode !== "outline" ? endColumn : undefined;
		return { file, range: { first: source.startLine, last: endLine, skip }, stopColumn, note, symbols: [symbol] };
	});
}

/** A part with a range, and the position in the call of the first target that asked for any of it. */
type RangedPart = FilePart & { range: Required<Range>; position: number };

function mergeOverlaps(parts: RangedPart[]): RangedPart[] {
	const merged: RangedPart[] = [];
	for (const part of parts.toSorted(({ range: a }, { range: b }) => a.first - b.first || a.skip - b.skip)) {
		const previous = merged.at(-1);
		const mustStayApart = part.stopColumn !== undefined || previous?.stopColumn !== undefined;
		if (!previous || mustStayApart || part.range.first > previous.range.last) {
			merged.push({ ...part });
			continue;
		}
		previous.position = Math.min(previous.position, part.position);
		previous.range = { ...previous.range, last: Math.max(previous.range.last, part.range.last) };
		previous.note ??= part.note;
		previous.symbols = [...(previous.symbols ?? []), ...(part.symbols ?? [])];
	}
	return merged;
}

/** Attaches the imports that the requested symbols use to the first symbol's part, except those already in a range. */
function addImports({ path, text, structure }: OpenFile, parts: RangedPart[]): void {
	const named = parts.filter(({ symbols }) => symbols?.length).sort((a, b) => a.position - b.position);
	const [firstNamed] = named;
	const language = languageOfFile(path, text);
	if (!firstNamed || !language || !structure?.outline) return;
	const symbols = named.flatMap((part) => part.symbols ?? []);
	const used = importsUsedBy(structure.outline, symbols, language);
	const isAskedFor = ([first, last]: LineRange) =>
		parts.some(({ range }) => range.first <= first && last <= range.last);
	const imports = used.ranges.filter((range) => !isAskedFor(range));
	if (imports.length === 0) return;
	if (used.isShort) firstNamed.imports = imports;
	else firstNamed.note = [firstNamed.note, describeLongImports(used)].filter(Boolean).join("; ");
}

export function partsOf(file: OpenFile, targets: [position: number, target: Target][], mode: Mode): PositionedPart[] {
	if (file.lines.length === 0)
		return targets.slice(0, 1).map(([position]) => [position, { path: file.path, problem: "is empty" }]);
	const problems: PositionedPart[] = [];
	const ranged: RangedPart[] = [];
	let wholeFilePosition: number | undefined;
	for (const [position, { range, name }] of targets) {
		const parts = name === undefined ? [range ? partForRange(file, range) : { file }] : partsForName(file, name, mode);
		for (const part of parts) {
			if ("problem" in part) problems.push([position, part]);
			else if (part.range) ranged.push({ ...part, range: part.range, position });
			else wholeFilePosition ??= position;
		}
	}
	const merged = mergeOverlaps(ranged);
	if (mode !== "outline") addImports(file, merged);
	const ranges = merged.map(({ position, ...part }): PositionedPart => [position, part]);
	if (wholeFilePosition === undefined) return [...problems, ...ranges];
	// In `auto` the whole file may come as an outline, and then its ranges are still wanted as text.
	if (mode === "auto") return [...problems, [wholeFilePosition, { file }], ...ranges];
	// In other modes the whole file replaces its ranges, at the earliest of their positions.
	return [...problems, [Math.min(wholeFilePosition, ranged[0]?.position ?? wholeFilePosition), { file }]];
}

/** The target that asks for this part again. */
export function targetOf(part: Part): Target {
	if ("problem" in part) return part;
	return part.range ? rangeTarget(part.file, part.range) : { path: part.file.path };
}

export const rangeTarget = ({ path, lines }: OpenFile, { first, last, skip }: Required<Range>): Target => ({
	path,
	range: { first, ...(last < lines.length && { last }), ...(skip > 0 && { skip }) },
});
