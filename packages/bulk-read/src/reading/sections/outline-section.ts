import { type Entry, entryLines, formatSpan, listedMembers, type Outline, outlineHeader } from "@pi-lean/core/outline";
import { cutText, plural } from "@pi-lean/core/text";
import { type FilePart, rangeTarget } from "../targets/parts.ts";
import { type Forms, headerDetails, type Layout, minRowChars, pathLabel, type Section, sizeOf } from "./section.ts";
import { takeRows } from "./text-section.ts";

/** An entry that is cut to fewer characters would lose its line span or its name. */
const MIN_ENTRY_CHARS = 40;
/** A shorter outline is offered only if it has this many lines, or a twentieth of the lines of the full outline. */
const MIN_SHORTER_LINES = 8;

const entriesOverlapping = (entries: Entry[], first: number, last: number): Entry[] =>
	entries
		.filter(({ startLine, endLine }) => startLine <= last && endLine >= first)
		.map((entry) => ({ ...entry, members: entriesOverlapping(entry.members, first, last) }));

const depthOf = (entries: Entry[]): number =>
	entries.reduce((depth, entry) => Math.max(depth, 1 + depthOf(listedMembers(entry))), 0);

/** Ever shorter forms of the outline: without parameters or values, and then with one level of nesting less each time. */
function shorterOutlines(entries: Entry[]): { lines: string[]; hidden: string }[] {
	const omitted = entries.some(({ kind }) => kind === "section") ? "values" : "parameters";
	const depth = depthOf(entries);
	const forms = Array.from({ length: depth }, (_, dropped) => ({
		lines: entryLines(entries, "brief", depth - dropped),
		hidden: dropped > 0 ? `${omitted} and members below level ${depth - dropped} hidden` : `${omitted} hidden`,
	}));
	const allLines = forms[0]?.lines.length ?? 0;
	return forms.filter(({ lines }) => lines.length >= Math.min(MIN_SHORTER_LINES, allLines / 20));
}

/** The part as an outline: complete at each level of detail, or truncated to its first entries. */
export function outlineSections(part: FilePart, outline: Outline, layout: Layout): Forms {
	const { file } = part;
	const range = part.range ?? { first: 1, last: file.lines.length, skip: 0 };
	const entries = part.range ? entriesOverlapping(outline.entries, range.first, range.last) : outline.entries;
	const all = entryLines(entries);
	// For an outline, `skip` counts the entries that earlier pages showed.
	const rows = all.slice(range.skip);
	const label = pathLabel(file.path, layout);
	const details = headerDetails(part, layout);
	const cells = outline.isNotebook ? entries.filter(({ kind }) => kind === "section") : undefined;
	const fullTextTargets = cells?.map(({ startLine, endLine }) =>
		rangeTarget(file, { first: startLine, last: endLine, skip: 0 }),
	) ?? [{ path: file.path }];
	const isPartOfFile = range.first > 1 || range.last < file.lines.length;

	/** `next` is the index of the entry at which the follow-up call starts. `hidden` is what a shorter form omits. */
	function sectionOf(lines: string[], next?: number, hidden?: string): Section {
		const isPaged = !hidden && lines.length < all.length;
		const scope = hidden ? [hidden] : [];
		if (isPartOfFile) scope.push(`lines ${formatSpan(range.first, range.last)}`);
		if (isPaged) scope.push(`entries ${range.skip + 1}-${next ?? all.length} of ${all.length}`);
		else if (lines.length === 0) scope.push("no entries");
		const leftOut: Section["leftOut"] = [];
		if (next !== undefined) leftOut.push(["outline", rangeTarget(file, { ...range, skip: next })]);
		if (layout.mode === "auto") for (const target of fullTextTargets) leftOut.push(["full", target]);
		return {
			text: [outlineHeader(label, outline, "full", [...scope, details]), ...lines].join("\n"),
			path: file.path,
			how: `outline of ${plural(outline.lines, "line")}${next === undefined ? "" : ", shortened"}`,
			view: { file, shown: "outline", ranges: [], isWhole: false },
			leftOut,
		};
	}

	const headerSize = sizeOf(sectionOf([], all.length));
	function bestWithin(size: number): Section | undefined {
		const room = size - headerSize;
		const taken = takeRows(rows, room, (line) => line.length + 1);
		if (taken.length === 0 && rows[0] && room > MIN_ENTRY_CHARS) taken.push(cutText(rows[0], room - 1));
		const next = taken.length < rows.length ? range.skip + taken.length : undefined;
		return taken.length > 0 ? sectionOf(taken, next) : undefined;
	}
	// A follow-up asks for full detail by giving a range, so a range is split into pages and never shortened.
	const shorter = part.range ? [] : shorterOutlines(entries).map(({ lines, hidden }) => sectionOf(lines, 0, hidden));
	const complete = [sectionOf(rows), ...shorter];
	return { complete, truncation: { minSize: headerSize + minRowChars(layout), bestWithin } };
}
