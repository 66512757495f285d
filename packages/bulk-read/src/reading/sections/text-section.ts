import { formatSpan } from "@pi-lean/core/outline";
import { type LineRange, plural, sum } from "@pi-lean/core/text";
import { type FilePart, rangeTarget } from "../targets/parts.ts";
import { definitionSplitAfter, nextBound } from "./definition-bounds.ts";
import { type Forms, headerDetails, type Layout, minRowChars, pathLabel, type Section, sizeOf } from "./section.ts";
import { numberedLine, shownText, type TextRow, textRows } from "./text-rows.ts";

const LONG_LINE_CHARS = 2000;
/** A definition is split only if stopping before it would leave more than this share of the room unused. */
const MAX_UNUSED_SHARE = 1 / 2;

/** The first rows, as many as fit. */
export function takeRows<Row>(rows: Iterable<Row>, room: number, sizeOfRow: (row: Row) => number): Row[] {
	const taken: Row[] = [];
	let left = room;
	for (const row of rows) {
		left -= sizeOfRow(row);
		if (left < 0) break;
		taken.push(row);
	}
	return taken;
}

/** The part as text: complete if the budget could hold it, or truncated to what fits. */
export function textSections(part: FilePart, layout: Layout): Forms {
	const { file } = part;
	const total = file.lines.length;
	const range = part.range ?? { first: 1, last: total, skip: 0 };
	const lines =
		part.stopColumn === undefined
			? file.lines
			: file.lines.with(range.last - 1, file.lines[range.last - 1]?.slice(0, part.stopColumn) ?? "");
	const label = pathLabel(file.path, layout);
	const details = headerDetails(part, layout);

	/** `cutAt` is the number of characters shown of the last line, if that line is split. `imports` precede the rows. */
	function sectionOf(rows: { text: string }[], last: number, cutAt?: number, imports: LineRange[] = []): Section {
		const { first, skip } = range;
		const stop = cutAt ?? (last === range.last ? part.stopColumn : undefined);
		const isWhole = first === 1 && last === total && skip === 0 && stop === undefined;
		const span = isWhole
			? plural(total, "line")
			: `${first === last ? "line" : "lines"} ${formatSpan(first, last)} of ${total}`;
		const isCut = last < range.last || cutAt !== undefined;
		const from = skip > 0 ? `, from character ${skip + 1}` : "";
		const how = `${span}${from}${stop === undefined ? "" : `, to character ${stop}`}${isCut ? ", cut" : ""}`;
		const rest = cutAt === undefined ? { ...range, first: last + 1, skip: 0 } : { ...range, skip: cutAt };
		const firstCompleteLine = skip > 0 ? first + 1 : first;
		const lastCompleteLine = stop === undefined ? last : last - 1;
		const importRows = imports.flatMap(([from, to]) => [...textRows(lines, { first: from, last: to }, true)]);
		const header = `[text of ${label} · ${how}${imports.length > 0 ? ", after imports" : ""} · ${details}]`;
		const ranges: LineRange[] = firstCompleteLine <= lastCompleteLine ? [[firstCompleteLine, lastCompleteLine]] : [];
		return {
			text: [header, ...[...importRows, ...rows].map(({ text }) => text)].join("\n"),
			path: file.path,
			how,
			view: { file, shown: "text", ranges: [...imports, ...ranges], isWhole },
			isCut,
			leftOut: isCut ? [[layout.mode, rangeTarget(file, rest)]] : [],
		};
	}
	const sectionOfRows = (rows: TextRow[], imports?: LineRange[]) =>
		sectionOf(rows, rows.at(-1)?.last ?? range.first, undefined, imports);

	const rows = takeRows(textRows(lines, range, layout.numbersEveryLine), layout.budget, sizeOf);
	const [firstRow = { text: "" }] = textRows(lines, range);
	// A header names the lines under it, so its size is unknown until they are chosen. Room is kept for the longest form:
	// `line 5` can become `lines 5-120`, which adds 2 characters and the digits of the last line.
	const headerSizeFor = (stop?: number) => sizeOf(sectionOf([], Math.max(range.first, range.last - 1), stop)) + 2;
	const headerSizeForRows = headerSizeFor(part.stopColumn) + (range.last > range.first ? String(total).length : 0);
	const headerSizeForSplitLine = Math.max(headerSizeFor(range.skip + firstRow.text.length), headerSizeForRows);

	const { outline } = file.structure ?? {};
	const entries = outline && !outline.doubt ? outline.entries : [];
	/** Drops the rows of the definition that `taken` ends inside, unless that leaves too much of `size` unused. */
	function withoutSplitDefinition(taken: TextRow[], size: number): TextRow[] {
		const split = definitionSplitAfter(entries, taken.at(-1)?.last ?? 0);
		const kept = split ? taken.filter(({ last }) => last < split.source.startLine) : taken;
		const unused = sum(taken.slice(kept.length).map(sizeOf));
		// A range that is cut ends the result, so it is measured against the budget. A whole file has only its share.
		return kept.length > 0 && unused <= (part.range ? layout.budget : size) * MAX_UNUSED_SHARE ? kept : taken;
	}

	function bestWithin(size: number): Section | undefined {
		const taken = takeRows(rows, size - headerSizeForRows, sizeOf);
		if (taken.length > 0) return sectionOfRows(withoutSplitDefinition(taken, size));
		const firstLine = shownText(lines[range.first - 1], range.skip);
		const { text, chars } = numberedLine(range.first, firstLine, size - headerSizeForSplitLine - 1);
		return chars > 0 ? sectionOf([{ text }], range.first, range.skip + chars) : undefined;
	}
	// The part asks for room for all of its first line, unless that would crowd out the other files.
	const maxUnsplitSize = Math.max(layout.budget / layout.targetCount, Math.min(layout.budget / 4, LONG_LINE_CHARS));
	const sizeWithFirstLine = headerSizeForRows + Math.max(minRowChars(layout), sizeOf(firstRow));
	const minSize =
		sizeWithFirstLine <= maxUnsplitSize || sizeOf(firstRow) <= minRowChars(layout)
			? sizeWithFirstLine
			: headerSizeForSplitLine + minRowChars(layout);
	// A range whose first definition does not fit waits for the follow-up call, where that definition comes whole.
	const firstBound = part.range ? nextBound(entries, range.first, rows.at(-1)?.last ?? 0) : 0;
	const sizeToFirstBound = headerSizeForRows + sum(rows.filter(({ first }) => first <= firstBound).map(sizeOf));
	const keepsFirstDefinitionWhole = entries.length > 0 && sizeToFirstBound <= layout.budget * MAX_UNUSED_SHARE;
	const complete = [...(part.imports ? [sectionOfRows(rows, part.imports)] : []), sectionOfRows(rows)];
	return {
		complete: rows.at(-1)?.last === range.last ? complete : [],
		truncation: { minSize: keepsFirstDefinitionWhole ? Math.max(minSize, sizeToFirstBound) : minSize, bestWithin },
	};
}
