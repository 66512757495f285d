// A file with no structure has no outline, so its first and last lines are shown instead.
import { cutText, formatCall, type LineRange, mergeRanges, plural } from "@pi-lean/core/text";
import type { FilePart } from "../targets/parts.ts";
import { headerDetails, type Layout, pathLabel, type Section } from "./section.ts";
import { textRows } from "./text-rows.ts";

/** How many lines to show at each end, and how many characters of each line. The largest form comes first. */
const SIZES = [
	{ head: 10, tail: 5, chars: 200 },
	{ head: 3, tail: 2, chars: 100 },
	{ head: 1, tail: 1, chars: 40 },
];
const EXAMPLE_LINES = 100;

export function headAndTailSections(part: FilePart, whyNoOutline: string | undefined, layout: Layout): Section[] {
	const { file } = part;
	const { path, lines } = file;
	const { first, last } = part.range ?? { first: 1, last: lines.length };
	const label = pathLabel(path, layout);
	const scope = part.range ? `lines ${first}-${last} of ${lines.length}` : plural(lines.length, "line");
	const details = headerDetails(part, layout, whyNoOutline && `no outline: ${whyNoOutline}`);
	const header = `[head and tail of ${label} · ${scope} · ${details}]`;
	return SIZES.map(({ head, tail, chars }, index) => {
		const isSmallest = index === SIZES.length - 1;
		const headEnd = Math.min(last, first + head - 1);
		const tailStart = Math.max(headEnd + 1, last - tail + 1);
		const rowsOf = (from: number, to: number) => [...textRows(lines, { first: from, last: to })];
		const top = rowsOf(first, headEnd);
		const bottom = rowsOf(tailStart, last);
		const completeRows = [...top, ...bottom].filter(({ text }) => text.length <= chars);
		const example = `${path}:${headEnd + 1}-${Math.min(tailStart - 1, headEnd + EXAMPLE_LINES)}`;
		const howToAsk = isSmallest ? "path:A-B" : formatCall("bulk_read", { paths: [example] });
		const gap =
			tailStart > headEnd + 1 ? [`[lines ${headEnd + 1}-${tailStart - 1} not shown · a range: ${howToAsk}]`] : [];
		const shortened = (rows: typeof top) => rows.map(({ text }) => cutText(text, chars));
		const ranges = mergeRanges(completeRows.map((row): LineRange => [row.first, row.last]));
		return {
			text: [header, ...shortened(top), ...gap, ...shortened(bottom)].join("\n"),
			path,
			how: `head and tail of ${scope}`,
			view: { file, shown: "text", ranges, isWhole: false },
			leftOut: layout.mode === "auto" ? [["full", { path }]] : [],
		};
	});
}
