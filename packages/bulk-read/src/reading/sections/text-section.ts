import { formatSpan } from "@pi-lean/core/outline";
import { plural } from "@pi-lean/core/text";
import { type FilePart, rangeTarget } from "../targets/parts.ts";
import type { Range } from "../targets/target.ts";
import {
	headerDetails,
	type Layout,
	minRowChars,
	pathLabel,
	type Section,
	sizeOf,
	type Truncation,
} from "./section.ts";

/** `edit` must match one or two blank lines exactly, so only longer runs collapse. */
const MIN_COLLAPSED_BLANKS = 3;
const LONG_LINE_CHARS = 2000;

export interface TextRow {
	text: string;
	first: number;
	last: number;
}

/** Numbered lines without trailing white space, made only as far as they are asked for. */
export function* textRows(lines: readonly string[], { first, last, skip }: Required<Range>): Generator<TextRow> {
	for (let line = first; line <= last; line++) {
		let end = line;
		while (end <= last && lines[end - 1]?.trim() === "") end++;
		if (end - line >= MIN_COLLAPSED_BLANKS) {
			yield { text: `${line}-${end - 1}|(blank)`, first: line, last: end - 1 };
			line = end - 1;
		} else {
			const text = (lines[line - 1] ?? "").trimEnd();
			yield { text: `${line}|${line === first ? text.slice(skip) : text}`, first: line, last: line };
		}
	}
}

export function takeRows<Row extends { text: string }>(rows: Iterable<Row>, room: number): Row[] {
	const taken: Row[] = [];
	let left = room;
	for (const row of rows) {
		left -= sizeOf(row);
		if (left < 0) break;
		taken.push(row);
	}
	return taken;
}

/** The part as text: complete if the budget could hold it, or truncated to what fits. */
export function textSections(part: FilePart, layout: Layout): { complete: Section[]; truncation: Truncation } {
	const { file } = part;
	const total = file.lines.length;
	const range = part.range ?? { first: 1, last: total, skip: 0 };
	const lines =
		part.stop === undefined
			? file.lines
			: file.lines.with(range.last - 1, file.lines[range.last - 1]?.slice(0, part.stop) ?? "");
	const label = pathLabel(file.path, layout);
	const details = headerDetails(part, layout);

	/** `cutAt` is the number of characters shown of the last line, if that line is split. */
	function sectionOf(rows: string[], last: number, cutAt?: number): Section {
		const { first, skip } = range;
		const stop = cutAt ?? (last === range.last ? part.stop : undefined);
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
		return {
			text: [`[text of ${label} · ${how} · ${details}]`, ...rows].join("\n"),
			path: file.path,
			how,
			view: {
				file,
				shown: "text",
				ranges: firstCompleteLine <= lastCompleteLine ? [[firstCompleteLine, lastCompleteLine]] : [],
				isWhole,
			},
			leftOut: isCut ? [[layout.mode, rangeTarget(file, rest)]] : [],
		};
	}
	const sectionOfRows = (rows: TextRow[]) =>
		sectionOf(
			rows.map(({ text }) => text),
			rows.at(-1)?.last ?? range.first,
		);

	const rows = takeRows(textRows(lines, range), layout.budget);
	const [firstRow = { text: "" }] = textRows(lines, range);
	// A header names the lines under it, so its size is not known until they are chosen. Room is kept for the longest
	// that it could be.
	const headerSizeFor = (stop?: number) => sizeOf(sectionOf([], Math.max(range.first, range.last - 1), stop)) + 2;
	const headerSizeForRows = headerSizeFor(part.stop) + (range.last > range.first ? String(total).length : 0);
	const headerSizeForSplitLine = Math.max(headerSizeFor(range.skip + firstRow.text.length), headerSizeForRows);

	function bestWithin(size: number): Section | undefined {
		const taken = takeRows(rows, size - headerSizeForRows);
		if (taken.length > 0) return sectionOfRows(taken);
		const prefix = `${range.first}|`;
		const startOfLine = firstRow.text
			.slice(0, Math.max(0, size - headerSizeForSplitLine - 1))
			.replace(/[\uD800-\uDBFF]$/, "");
		if (startOfLine.length <= prefix.length || !startOfLine.startsWith(prefix)) return undefined;
		return sectionOf([startOfLine], range.first, range.skip + startOfLine.length - prefix.length);
	}
	// A long first line is split only when it would crowd out the other files. Otherwise the part asks for room for all
	// of that line.
	const maxUnsplitSize = Math.max(layout.budget / layout.targets, Math.min(layout.budget / 4, LONG_LINE_CHARS));
	const sizeWithFirstLine = headerSizeForRows + Math.max(minRowChars(layout), sizeOf(firstRow));
	const minSize =
		sizeWithFirstLine <= maxUnsplitSize || sizeOf(firstRow) <= minRowChars(layout)
			? sizeWithFirstLine
			: headerSizeForSplitLine + minRowChars(layout);
	return {
		complete: rows.at(-1)?.last === range.last ? [sectionOfRows(rows)] : [],
		truncation: { minSize, bestWithin },
	};
}
