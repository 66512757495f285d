// Opens files in the order asked for, and stops once no more could be shown. answer-request.ts defines target, part and
// section.
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { LoadError } from "@pi-lean/core/files";
import { fitsPerFileLimit, listChoices } from "../sections/list-choices.ts";
import { type Layout, minRowChars, type SectionChoices } from "../sections/section.ts";
import { findStructure, type OpenFile } from "../targets/open-file.ts";
import { type FilePart, type Part, type PositionedPart, partsOf, targetOf } from "../targets/parts.ts";
import type { Target } from "../targets/target.ts";

interface PreparedPart {
	part: Part;
	choices: SectionChoices;
}

export interface Gathered {
	/** The parts that may fit into the budget, each with the ways in which it can be shown. */
	prepared: PreparedPart[];
	/** The targets after those. They cannot fit, so they go into the follow-up call without being opened. */
	unopened: Target[];
}

/** The most characters that a part's header and notices take, apart from the path. */
const MAX_HEADER_CHARS = 400;
/** One name can match thousands of overloads. After this many parts, the event loop gets a turn to draw pi's screen. */
const PARTS_PER_YIELD = 500;

type OpenPath = (path: string) => Promise<OpenFile>;
/** Targets with their positions in the call, which decide the order of the result. */
type NumberedTargets = [position: number, target: Target][];

export async function gatherParts(targets: Target[], open: OpenPath, layout: Layout, signal?: AbortSignal) {
	async function openParts(path: string, targetsInFile: NumberedTargets): Promise<PositionedPart[]> {
		try {
			const file = await open(path);
			if (targetsInFile.some(([, { name }]) => name !== undefined)) await findStructure(file, signal);
			return partsOf(file, targetsInFile, layout.mode);
		} catch (error) {
			if (!(error instanceof LoadError)) throw error;
			const advice = error.message === "is a directory" ? "; a glob such as dir/* reads its files" : "";
			return targetsInFile.slice(0, 1).map(([position]) => [position, { path, problem: error.message + advice }]);
		}
	}
	const readable: NumberedTargets = [...targets.entries()].filter(([, { problem }]) => problem === undefined);
	const unopenedFiles = Map.groupBy(readable, ([, { path }]) => path);
	const partsByPosition: Part[][] = targets.map(({ path, problem }) =>
		problem === undefined ? [] : [{ path, problem }],
	);

	// Parsing is slow. While mode `auto` has plenty of room, small files are shown as text and need none. Once a third
	// of the budget is taken, the room is tight, and they may have to shrink to outlines.
	let isRoomTight = false;
	const needsOutline = ({ file, range }: FilePart): boolean =>
		layout.mode === "outline" || (layout.mode === "auto" && !range && (isRoomTight || !fitsPerFileLimit(file, layout)));
	const withChoices = (part: Part): PreparedPart => ({ part, choices: listChoices(part, layout) });

	const prepared: PreparedPart[] = [];
	const unopened: Target[] = [];
	let totalMinSize = 0;
	// Files are parsed while the next ones are opened. A part that is still being parsed is counted at the largest
	// minimum size that it could have. So no file is opened that could not fit after the parse.
	let pending: Promise<PreparedPart>[] = [];
	let maxPendingSize = 0;
	function prepare(part: Part): void {
		if ("file" in part && needsOutline(part)) {
			const ready = findStructure(part.file, signal).then(() => withChoices(part));
			// The promise is awaited only later, and an unhandled rejection in the meantime would end pi.
			ready.catch(() => {});
			pending.push(ready);
			maxPendingSize += MAX_HEADER_CHARS + part.file.path.length + 2 * minRowChars(layout);
		} else {
			const ready = withChoices(part);
			pending.push(Promise.resolve(ready));
			maxPendingSize += ready.choices.minSize;
		}
	}
	async function waitForPending(): Promise<void> {
		for (const each of await Promise.all(pending)) {
			prepared.push(each);
			totalMinSize += each.choices.minSize;
		}
		pending = [];
		maxPendingSize = 0;
	}
	async function takesMoreThan(size: number): Promise<boolean> {
		if (totalMinSize + maxPendingSize > size) await waitForPending();
		return totalMinSize > size;
	}

	for (const [position, target] of targets.entries()) {
		const targetsToOpen = target.problem === undefined ? unopenedFiles.get(target.path) : undefined;
		if (await takesMoreThan(layout.budget)) {
			unopened.push(...(targetsToOpen ? [target] : (partsByPosition[position] ?? []).map(targetOf)));
			continue;
		}
		if (targetsToOpen) {
			// A file is opened at its first target, and gives the parts of its later targets too.
			unopenedFiles.delete(target.path);
			for (const [firstPosition, part] of await openParts(target.path, targetsToOpen))
				partsByPosition[firstPosition]?.push(part);
		}
		for (const [index, part] of (partsByPosition[position] ?? []).entries()) {
			if (index % PARTS_PER_YIELD === PARTS_PER_YIELD - 1) await yieldToEventLoop();
			prepare(part);
		}
		if (layout.mode === "auto" && !isRoomTight && (await takesMoreThan(layout.budget / 3))) {
			isRoomTight = true;
			// The parts so far were prepared without their outlines, so they are prepared again.
			totalMinSize = 0;
			for (const { part } of prepared.splice(0)) prepare(part);
		}
	}
	await waitForPending();
	return { prepared, unopened };
}
