// Whether the model knows a file only by its outline, or has lost its text to folding.
import { type FileEvent, parseReadPage } from "@pi-lean/core/files";
import { type Call, type Conversation, foldOf, sightOf } from "@pi-lean/core/session";
import { countLines, type LineRange, mergeRanges } from "@pi-lean/core/text";

export interface Unseen {
	wasFolded?: boolean;
	/** The failed writes since the outline. */
	failedWrites: Call[];
}

interface Coverage {
	ranges: LineRange[];
	lines: number;
}

const NOTHING: Coverage = { ranges: [], lines: Number.POSITIVE_INFINITY };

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

/** The lines whose text a result holds. */
export function linesShown(event: FileEvent): Coverage {
	if (event.type === "view") return event.view;
	return event.type === "read" ? afterRead(NOTHING, event) : NOTHING;
}

export const showsAll = (event: FileEvent): boolean => isWhole(linesShown(event));

/** Someone else has changed the file since it had that many lines. */
function showsOtherLength(event: FileEvent, knownLines: number | undefined): boolean {
	const { ranges, lines } = linesShown(event);
	if (knownLines === undefined) return false;
	return Number.isFinite(lines) ? lines !== knownLines : ranges.some(([, last]) => last >= knownLines);
}

/** Set when the file was outlined or folded and has not since been shown in full, in any number of parts, or written. */
export function unseenSinceOutline(conversation: Conversation, history: readonly FileEvent[]): Unseen | undefined {
	let unseen: Unseen | undefined;
	/** Set while the model knows the text. Its length is unknown after the model's own edit. */
	let known: { lines?: number } | undefined;
	let seen = NOTHING;
	let wasCompacted = false;
	for (const event of history) {
		const sight = sightOf(conversation, event.call);
		if (wasCompacted && sight !== "compacted") [known, seen] = [undefined, NOTHING];
		wasCompacted = sight === "compacted";
		// Another extension has taken the text away.
		if (sight === "edited" && event.type === "read") continue;
		if (foldOf(conversation, event.call)) {
			// A part that was folded takes nothing from a whole text that the model still has.
			if (!known || showsAll(event) || showsOtherLength(event, known.lines))
				[unseen, known] = [{ failedWrites: [], wasFolded: true }, undefined];
			if (showsAll(event)) seen = NOTHING;
			continue;
		}
		if (event.type === "failed write") unseen?.failedWrites.push(event.call);
		if (event.type === "read") seen = afterRead(seen, event);
		if (event.type === "unrecorded outline") [unseen, known, seen] = [{ failedWrites: [] }, undefined, NOTHING];
		// Lines have moved, so what was read before and what is read after do not add up.
		if (event.type === "edited") [known, seen] = [known && {}, NOTHING];
		if (event.type === "view") {
			const { view } = event;
			const isReplaced = event.call.tool === "read";
			if (known?.lines !== undefined && known.lines !== view.lines) known = undefined;
			// Asking for the map of a file that one already knows hides nothing.
			if (view.shown === "outline" && (isReplaced || (!known && !unseen)))
				[unseen, known] = [{ failedWrites: [] }, undefined];
			const isStale = isReplaced || (Number.isFinite(seen.lines) && seen.lines !== view.lines);
			seen = { ranges: mergeRanges([...(isStale ? [] : seen.ranges), ...view.ranges]), lines: view.lines };
		}
		if (event.type === "written")
			[unseen, known, seen] = [undefined, { lines: countLines(String(event.call.args.content)) }, NOTHING];
		if (isWhole(seen)) [unseen, known] = [undefined, { lines: seen.lines }];
	}
	return unseen;
}
