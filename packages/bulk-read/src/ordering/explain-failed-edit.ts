// Adds to a failed edit's error the text that the model needs to correct the edit, which saves a turn of reading.
import type { ExtensionAPI, ExtensionToolContext, ToolResultEvent } from "@earendil-works/pi-coding-agent";
import { LONG_LINE_STAND_IN, LoadError, loadFile, nestedReader } from "@pi-lean/core/files";
import { formatSpan } from "@pi-lean/core/outline";
import { type LineRange, mergeRanges, replacementsIn } from "@pi-lean/core/text";
import { findNearestLines, findOccurrences } from "./find-nearest-lines.ts";

const MAX_EXPLAINED_EDITS = 3;
const MAX_SHOWN_OCCURRENCES = 4;
/** Around each occurrence of a text that is not unique, so that the model can tell the occurrences apart. */
const CONTEXT_LINES = 2;
/** A longer excerpt is only named by its lines. */
const MAX_EXCERPT_CHARS = 4000;

/** The lines have no numbers, so that the model can copy them as they are. */
function excerpt(lines: string[], [first, last]: LineRange, label: string): string {
	const text = lines.slice(first - 1, last).join("\n");
	const header = `${label} · ${first === last ? "line" : "lines"} ${formatSpan(first, last)}`;
	return text.length > MAX_EXCERPT_CHARS ? `[${header} · too long to show]` : `[${header}]\n${text}`;
}

/** Returns nothing for a text that occurs exactly once, and for one that nothing in the file resembles. */
function explainReplacement(lines: string[], oldText: string, name: string): string | undefined {
	const occurrences = findOccurrences(lines, oldText, MAX_SHOWN_OCCURRENCES + 1);
	if (occurrences.length === 1) return undefined;
	if (occurrences.length === 0) {
		const nearest = findNearestLines(lines, oldText);
		return nearest && excerpt(lines, nearest, `nearest to ${name}`);
	}
	const withContext = occurrences
		.slice(0, MAX_SHOWN_OCCURRENCES)
		.map(
			([first, last]): LineRange => [Math.max(1, first - CONTEXT_LINES), Math.min(lines.length, last + CONTEXT_LINES)],
		);
	const excerpts = mergeRanges(withContext).map((range) => excerpt(lines, range, `${name} occurs here`));
	const rest = occurrences.slice(MAX_SHOWN_OCCURRENCES).map(([first]) => `[${name} also occurs from line ${first} on]`);
	return [...excerpts, ...rest].join("\n");
}

/** The file's lines as `read` delivers them, so that other extensions' blocks and redactions hold. */
async function readLines(path: string, pi: ExtensionAPI, ctx: ExtensionToolContext): Promise<string[] | undefined> {
	if (!ctx.tools.some(({ name }) => name === "read")) return undefined;
	try {
		const { text, longLines } = await loadFile(path, nestedReader(pi, ctx, ctx.signal));
		const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
		for (const line of longLines) lines[line - 1] = LONG_LINE_STAND_IN;
		return lines;
	} catch (error) {
		if (error instanceof LoadError) return undefined;
		throw error;
	}
}

export async function explainFailedEdit(event: ToolResultEvent, pi: ExtensionAPI, ctx: ExtensionToolContext) {
	const { input, content } = event;
	const replacements = replacementsIn(input);
	const lines = typeof input.path === "string" && (await readLines(input.path, pi, ctx));
	if (!lines) return undefined;
	const explanations: string[] = [];
	for (const [index, { oldText }] of replacements.entries()) {
		const name = replacements.length > 1 ? `edits[${index}]` : "oldText";
		const explanation = oldText.trim() && explainReplacement(lines, oldText, name);
		if (explanation) explanations.push(explanation);
		if (explanations.length === MAX_EXPLAINED_EDITS) break;
	}
	if (explanations.length === 0) return undefined;
	const text = [...(replacements.length > 1 ? ["None of the edits was made."] : []), ...explanations].join("\n");
	return { content: [...content, { type: "text" as const, text }] };
}
