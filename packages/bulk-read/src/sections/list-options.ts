// Which ways of showing a part its mode allows.
import { cutText, printable } from "@pi-lean/core/text";
import type { OpenFile } from "../targets/open-file.ts";
import type { FilePart, Part, Problem } from "../targets/parts.ts";
import { endsSections } from "./head-and-tail-section.ts";
import { outlineSections } from "./outline-section.ts";
import { type Cut, type Layout, labelOf, leastRows, type Offer, offerOf, type Section, sizeOf } from "./section.ts";
import { textSections } from "./text-section.ts";

/** Another extension's reason for a block can be any length. */
const MAX_PROBLEM_CHARS = 600;
const MIN_PROBLEM_CHARS = 20;

function problemOffer({ path, problem }: Problem, layout: Layout): Offer {
	const label = labelOf(path, layout);
	const cause = printable(cutText(problem, MAX_PROBLEM_CHARS).replace(/\s*\n\s*/g, " "));
	const sectionOf = (how: string): Section => ({ text: `[${label}: ${how}]`, path, how, leftOut: [] });
	const frame = sizeOf(sectionOf(""));
	return offerOf([sectionOf(cause)], {
		floor: frame + 2 * leastRows(layout),
		within: (size) => (size - frame >= MIN_PROBLEM_CHARS ? sectionOf(cutText(cause, size - frame)) : undefined),
	});
}

function mapSections(part: FilePart, layout: Layout): { whole: Section[]; cut?: Cut } {
	const { structure } = part.file;
	if (!structure) return { whole: [] };
	const { outline, cause = outline?.doubt } = structure;
	if (outline && !cause && outline.entries.length > 0) return outlineSections(part, outline, layout);
	return { whole: endsSections(part, cause, layout) };
}

/** In `auto`, whether the file could be shown as text at all. */
export const isSmall = (file: OpenFile, { perFile }: Layout): boolean => file.text.length <= perFile;

export function offerFor(part: Part, layout: Layout): Offer {
	if ("problem" in part) return problemOffer(part, layout);
	if (layout.mode === "full" || (layout.mode === "auto" && part.range)) {
		const { whole, cut } = textSections(part, layout);
		return offerOf(whole, cut);
	}
	const text = layout.mode === "auto" && isSmall(part.file, layout) ? textSections(part, layout).whole : [];
	const { whole, cut } = mapSections(part, layout);
	return offerOf([...text, ...whole], cut);
}
