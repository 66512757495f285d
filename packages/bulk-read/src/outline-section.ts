import {
	DETAILS,
	type Detail,
	type Entry,
	entryLines,
	formatSpan,
	type Outline,
	outlineHeader,
} from "@pi-lean/core/outline";
import { cutText, plural } from "@pi-lean/core/text";
import { type FilePart, rangeTarget } from "./parts.ts";
import { type Cut, headerEnd, type Layout, labelOf, leastRows, type Section, sizeOf } from "./section.ts";
import { takeRows } from "./text-section.ts";

/** Less of an entry than this would not hold its span and name. */
const MIN_ENTRY_CHARS = 40;

const touching = (entries: Entry[], first: number, last: number): Entry[] =>
	entries
		.filter(({ startLine, endLine }) => startLine <= last && endLine >= first)
		.map((entry) => ({ ...entry, members: touching(entry.members, first, last) }));

/** The part as an outline: in each step of detail, and as its first entries. */
export function outlineSections(part: FilePart, outline: Outline, layout: Layout): { whole: Section[]; cut: Cut } {
	const { file } = part;
	const range = part.range ?? { first: 1, last: file.lines.length, skip: 0 };
	const entries = part.range ? touching(outline.entries, range.first, range.last) : outline.entries;
	const all = entryLines(entries).map((text) => ({ text }));
	const rows = all.slice(range.skip);
	const [label, end] = [labelOf(file.path, layout), headerEnd(part, layout)];
	const isPartOfFile = range.first > 1 || range.last < file.lines.length;

	/** `next` is the entry, in full detail, that the follow-up starts at. */
	function sectionOf(lines: string[], detail: Detail, next?: number): Section {
		const isPaged = detail === "full" && lines.length < all.length;
		const scope = [
			...(isPartOfFile ? [`lines ${formatSpan(range.first, range.last)}`] : []),
			...(isPaged ? [`entries ${range.skip + 1}-${next ?? all.length} of ${all.length}`] : []),
			...(lines.length === 0 && !isPaged ? ["no entries"] : []),
		];
		const leftOut: Section["leftOut"] = [];
		if (next !== undefined) leftOut.push(["outline", rangeTarget(file, { ...range, skip: next })]);
		if (layout.mode === "auto") leftOut.push(["full", { path: file.path }]);
		return {
			text: [outlineHeader(label, outline.lines, detail, [...scope, end]), ...lines].join("\n"),
			path: file.path,
			how: `outline of ${plural(outline.lines, "line")}${next === undefined ? "" : ", shortened"}`,
			view: { file, shown: "outline", ranges: [], isWhole: false },
			leftOut,
		};
	}

	const header = sizeOf(sectionOf([], "full", all.length));
	function within(size: number): Section | undefined {
		const room = size - header;
		const taken = takeRows(rows, room).map(({ text }) => text);
		if (taken.length === 0 && rows[0] && room > MIN_ENTRY_CHARS) taken.push(cutText(rows[0].text, room - 1));
		const next = taken.length < rows.length ? range.skip + taken.length : undefined;
		return taken.length > 0 ? sectionOf(taken, "full", next) : undefined;
	}
	// A range is how a follow-up asks for full detail, so it is paged and never shortened.
	const shorter = part.range ? [] : DETAILS.slice(1).map((detail) => sectionOf(entryLines(entries, detail), detail, 0));
	const whole = [
		sectionOf(
			rows.map(({ text }) => text),
			"full",
		),
		...shorter,
	];
	return { whole, cut: { floor: header + leastRows(layout), within } };
}
