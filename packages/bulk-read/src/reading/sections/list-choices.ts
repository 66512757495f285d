// Lists the ways in which a part may be shown in the call's mode: as text, as an outline, or as its head and tail.
import { cutText, printable } from "@pi-lean/core/text";
import type { OpenFile } from "../targets/open-file.ts";
import type { FilePart, Part, Problem } from "../targets/parts.ts";
import { headAndTailSections } from "./head-and-tail-section.ts";
import { outlineSections } from "./outline-section.ts";
import {
	choicesFrom,
	type Forms,
	type Layout,
	minRowChars,
	pathLabel,
	type Section,
	type SectionChoices,
	sizeOf,
} from "./section.ts";
import { textSections } from "./text-section.ts";

/** Another extension's reason for a block can be any length. */
const MAX_PROBLEM_CHARS = 600;
const MIN_PROBLEM_CHARS = 20;

function problemChoices({ path, problem }: Problem, layout: Layout): SectionChoices {
	const label = pathLabel(path, layout);
	const cause = printable(cutText(problem, MAX_PROBLEM_CHARS).replace(/\s*\n\s*/g, " "));
	const sectionOf = (how: string): Section => ({ text: `[${label}: ${how}]`, path, how, leftOut: [] });
	const sizeWithoutCause = sizeOf(sectionOf(""));
	return choicesFrom([sectionOf(cause)], {
		minSize: sizeWithoutCause + 2 * minRowChars(layout),
		bestWithin: (size) =>
			size - sizeWithoutCause >= MIN_PROBLEM_CHARS ? sectionOf(cutText(cause, size - sizeWithoutCause)) : undefined,
	});
}

/** The file's outline, or its head and tail if it has no outline that can be trusted. Nothing if it was not parsed. */
function overviewSections(part: FilePart, layout: Layout): Forms {
	const { structure } = part.file;
	if (!structure) return { complete: [] };
	const { outline, cause = outline?.doubt } = structure;
	if (outline && !cause && outline.entries.length > 0) return outlineSections(part, outline, layout);
	return { complete: headAndTailSections(part, cause, layout) };
}

/** Whether mode `auto` may show the whole file as text. A larger one gets an overview. */
export const fitsPerFileLimit = (file: OpenFile, { perFile }: Layout): boolean => file.text.length <= perFile;

export function listChoices(part: Part, layout: Layout): SectionChoices {
	if ("problem" in part) return problemChoices(part, layout);
	if (layout.mode === "full" || (layout.mode === "auto" && part.range)) {
		const { complete, truncation } = textSections(part, layout);
		return { ...choicesFrom(complete, truncation), isServedInOrder: part.range !== undefined };
	}
	const text = layout.mode === "auto" && fitsPerFileLimit(part.file, layout) ? textSections(part, layout).complete : [];
	const { complete, truncation } = overviewSections(part, layout);
	return choicesFrom([...text, ...complete], truncation);
}
