// A section is how one part, which is a file or a range, appears in the result: a header, and the rows under it.
import { formatSize } from "@earendil-works/pi-coding-agent";
import { describeGaps } from "@pi-lean/core/files";
import { cutText, type LineRange, printable, textFrom } from "@pi-lean/core/text";
import type { Mode } from "../request.ts";
import type { OpenFile } from "../targets/open-file.ts";
import type { FilePart } from "../targets/parts.ts";
import type { Target } from "../targets/target.ts";

/** A path or a note takes at most this share of the budget. */
const LABEL_SHARE = 1 / 8;
const MIN_LABEL_CHARS = 60;

export interface Section {
	text: string;
	path: string;
	/** How the part is shown, in a few words for the TUI. */
	how: string;
	/** What the model gets to see of the file. Absent when the section only reports a problem. */
	view?: { file: OpenFile; shown: "text" | "outline"; ranges: LineRange[]; isWhole: boolean };
	/** The section holds the start of a text, and the budget had no room for the rest. */
	isCut?: boolean;
	/** What the section leaves out, each with the mode in which a follow-up call gets it. */
	leftOut: [mode: Mode, target: Target][];
}

/** The sections that can show one part. Sizes are in characters, and count the line break before the section. */
export interface SectionChoices {
	/** The size of the smallest section that is worth showing. */
	minSize: number;
	/** The size of the fullest section. Infinite if that would exceed the whole budget. */
	fullSize: number;
	/** The part is a range of text, which is served in full before any later part gets room. */
	isServedInOrder?: boolean;
	/** The best section of at most this size. There is always one if `size` is at least `minSize`. */
	bestWithin(size: number): Section | undefined;
}

/** A part's complete sections, from the fullest to the shortest. */
export interface Forms {
	complete: Section[];
	/** The last resort when none of them fits: as much of the part's start as there is room for. */
	truncation?: Pick<SectionChoices, "minSize" | "bestWithin">;
}

/** The settings of one call that all its sections are laid out by. `budget` and `perFile` are in characters. */
export interface Layout {
	mode: Mode;
	budget: number;
	perFile: number;
	numbersEveryLine?: boolean;
	/** How many things the call asks for. */
	targetCount: number;
}

export const sizeOf = ({ text }: { text: string }): number => text.length + 1;

/** A part with room for fewer characters than this is not shown, and goes into the follow-up call. */
export const minRowChars = ({ budget }: Layout): number => Math.min(400, Math.max(100, Math.floor(budget / 20)));

const labelLimit = ({ budget }: Layout): number => Math.max(MIN_LABEL_CHARS, Math.floor(budget * LABEL_SHARE));

/** A path for a header. One that is too long keeps its end. */
export function pathLabel(path: string, layout: Layout): string {
	const label = printable(path);
	const limit = labelLimit(layout);
	return label.length <= limit ? label : `…${textFrom(label, 1 - limit)}`;
}

/** How every header ends: the file's size, and whatever else the reader must know. */
export function headerDetails({ file, note }: FilePart, layout: Layout, cause?: string): string {
	const notes = [
		formatSize(file.bytes),
		...describeGaps(file),
		...(file.lossy ? ["bytes that are not UTF-8 shown as \uFFFD"] : []),
	];
	const remark = [cause, note].filter(Boolean).join("; ");
	return [...notes, ...(remark ? [cutText(printable(remark), labelLimit(layout))] : [])].join(" · ");
}

export function choicesFrom(complete: Section[], truncation?: Forms["truncation"]): SectionChoices {
	const sizes = complete.map(sizeOf);
	const minSize = Math.min(...sizes, truncation?.minSize ?? Number.POSITIVE_INFINITY);
	return {
		minSize,
		fullSize: sizes[0] ?? Number.POSITIVE_INFINITY,
		bestWithin: (size) => complete.find((section) => sizeOf(section) <= size) ?? truncation?.bestWithin(size),
	};
}
