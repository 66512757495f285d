// Whether the model knows a file only by its outline.
import { parseReadPage } from "@pi-lean/core/files";
import { countLines, type LineRange, mergeRanges } from "@pi-lean/core/text";
import type { FileEvent } from "./history.ts";

export interface Unseen {
	/** The failed writes since the outline. */
	failedWrites: { content: unknown; reason: string }[];
}

interface Coverage {
	ranges: LineRange[];
	lines: number;
}

const isWhole = ({ ranges, lines }: Coverage): boolean => ranges.some(([first, last]) => first <= 1 && last >= lines);

function afterRead(seen: Coverage, { text, offset, limit }: Extract<FileEvent, { type: "read" }>): Coverage {
	const first = Math.max(1, offset ?? 1);
	const page = parseReadPage(text, first);
	if (page.text === undefined) return seen;
	const count = page.next === undefined ? countLines(page.text) : page.next - first;
	const reachedEnd = page.next === undefined && count < (limit ?? Number.POSITIVE_INFINITY);
	const last = first + count - 1;
	// Edits change the file's length, and a read that reaches the end tells the new one.
	const lines = reachedEnd ? last : page.next === undefined ? Math.max(seen.lines, last) : seen.lines;
	return { ranges: mergeRanges([...seen.ranges, [first, last]]), lines };
}

/** Set when the file was outlined and has not since been shown in full, in any number of parts, or written. */
export function unseenSinceOutline(history: readonly FileEvent[]): Unseen | undefined {
	let unseen: Unseen | undefined;
	let isKnown = false;
	let seen: Coverage = { ranges: [], lines: Number.POSITIVE_INFINITY };
	for (const event of history) {
		if (event.type === "failed write") unseen?.failedWrites.push(event);
		if (event.type === "read") seen = afterRead(seen, event);
		if (event.type === "view") {
			const { view, replaced } = event;
			// Asking for the map of a file that one already knows hides nothing.
			if (view.shown === "outline" && (replaced || (!isKnown && !unseen))) {
				unseen = { failedWrites: [] };
				isKnown = false;
				if (replaced) seen = { ...seen, ranges: [] };
			}
			seen = { ranges: mergeRanges([...seen.ranges, ...view.ranges]), lines: view.lines };
		}
		if (event.type === "written" || isWhole(seen)) {
			unseen = undefined;
			isKnown = true;
		}
	}
	return unseen;
}
