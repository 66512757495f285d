// The declaration of `load_tools`. Every request pays for this text, so it is short.
import type { Tool } from "@earendil-works/pi-ai";
import { estimateTokens } from "@pi-lean/core/cost";
import { schemaText } from "@pi-lean/core/inventory";
import { LOAD_TOOL } from "@pi-lean/core/session";
import { nonEmpty } from "../non-empty.ts";
import type { Catalogue } from "./load.ts";
import type { LoadingMode } from "./loading-mode.ts";

const MAX_SUMMARY_CHARS = 72;

const OPENING =
	"Load installed tools and skills that are not in your list yet. When one below may fit the task, load it first: do not work around it or say that you lack it.";
const HOW_TO_CALL = "Then run a loaded tool by calling this again with `call` and `arguments`.";

const NAMES = { type: "array", items: { type: "string" } } as const;
/** This is a string, since some providers refuse an object without listed properties. */
const ARGUMENTS = { type: "string", description: "A JSON object" } as const;

export const parametersFor = (mode: LoadingMode) =>
	mode === "declare"
		? { type: "object", properties: { names: NAMES }, required: ["names"] }
		: { type: "object", properties: { names: NAMES, call: { type: "string" }, arguments: ARGUMENTS } };

/** A full stop, other than that of "e.g." or "i.e.". */
const SENTENCE_END = /(?<!\be\.g|\bi\.e)\.(?: |$)/;
/** What a cut may have left at the end: a part of a word, or half of a surrogate pair. */
const BROKEN_END = /[ ,;:]+\S*$|[\uD800-\uDBFF]$/;

/** The description's first sentence, cut after a whole word. */
function summaryOf(description: string): string {
	const [firstLine = ""] = description
		.trim()
		.slice(0, 4 * MAX_SUMMARY_CHARS)
		.split("\n", 1);
	const [sentence = ""] = firstLine.replace(/\s+/g, " ").split(SENTENCE_END, 1);
	if (sentence.length <= MAX_SUMMARY_CHARS) return sentence;
	return `${sentence.slice(0, MAX_SUMMARY_CHARS + 1).replace(BROKEN_END, "")}…`;
}

/** A prompt snippet says what a tool is for. A description may start with how to call it. */
export function toolListing({ name, description }: Tool, snippet: string | undefined): string {
	const summary = summaryOf(snippet || description);
	return summary ? `\n- ${name}: ${summary}` : `\n- ${name}`;
}

/** Sorted, so that the text does not depend on the order in which pi found things. Loaded tools stay listed. */
export function describeLoader(catalogue: Pick<Catalogue, "tools" | "snippets" | "skills" | "mode">): string {
	const { tools, snippets, skills, mode } = catalogue;
	const listings = tools.map((tool) => toolListing(tool, snippets.get(tool.name)));
	const skillNames = skills.map(({ name }) => name).sort();
	return nonEmpty([
		mode === "describe" && tools.length > 0 ? `${OPENING} ${HOW_TO_CALL}` : OPENING,
		tools.length > 0 && `Tools:${listings.sort().join("")}`,
		skills.length > 0 && `Skills (instructions for a kind of task): ${skillNames.join(", ")}`,
	]).join("\n");
}

/** The tokens of `load_tools` before it lists anything. */
export function loaderTokens(mode: LoadingMode): number {
	const description = describeLoader({ tools: [], snippets: new Map(), skills: [], mode });
	return estimateTokens(schemaText({ name: LOAD_TOOL, description, parameters: parametersFor(mode) }));
}
