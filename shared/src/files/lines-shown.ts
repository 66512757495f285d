// Which lines of a file a result holds, by what the call and its notices say.
import { countLines, type LineRange, mergeRanges } from "../text/index.ts";
import type { FileEvent } from "./file-history.ts";
import { parseReadPage } from "./read-output.ts";

/** `lines` is the file's length, where the result tells it. */
function linesShown(event: FileEvent): { ranges: LineRange[]; lines?: number } {
	if (event.type === "view") return event.view;
	if (event.type !== "read") return { ranges: [] };
	const first = Math.max(1, event.offset ?? 1);
	const { text, next } = parseReadPage(event.text, first);
	if (text === undefined) return { ranges: [] };
	const count = next === undefined ? countLines(text) : next - first;
	const last = first + count - 1;
	const reachedEnd = next === undefined && count < (event.limit ?? Number.POSITIVE_INFINITY);
	return { ranges: [[first, last]], lines: reachedEnd ? last : undefined };
}

/** Whether these results together hold every line, provided that the file did not change between them. */
export function showsAllTogether(events: readonly FileEvent[]): boolean {
	const shown = events.map(linesShown);
	const length = shown.findLast(({ lines }) => lines !== undefined)?.lines;
	const [range] = mergeRanges(shown.flatMap(({ ranges }) => ranges));
	return length !== undefined && range !== undefined && range[0] <= 1 && range[1] >= length;
}

export const showsAll = (event: FileEvent): boolean => showsAllTogether([event]);
