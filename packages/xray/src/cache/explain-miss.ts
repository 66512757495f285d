// Works out the cause of a cache miss by comparing the request that missed with the one before it.
import type { Usage } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { cacheRulesFor } from "@pi-lean/core/cost";
import type { MissRecord } from "@pi-lean/core/session";
import { findOwner } from "./find-owner.ts";
import { type Excerpt, firstChange, sizeOf } from "./first-change.ts";
import { partsOfPayload, partsOfTranscript, type RequestParts } from "./request-parts.ts";
import type { Trace } from "./trace-request.ts";

export interface SentRequest {
	trace: Trace;
	forcedPrompt: string | undefined;
	model: string;
	/** The request's size, as the provider counted it. */
	tokens: number;
	usage: Usage;
	/** The tools that the model had loaded on demand by then. */
	loadedTools: readonly string[];
}

/** What `/xray cache` shows beyond the record. It holds the conversation's text, so it is never stored. */
export interface MissDetails {
	summary: string;
	excerpt?: Excerpt;
}

const partsOf = ({ trace, forcedPrompt }: SentRequest): RequestParts | undefined =>
	partsOfPayload(trace.payload) ?? (trace.transcript && partsOfTranscript(trace.transcript, forcedPrompt));

/** A change near the end of a request does not explain why the text before the change missed too. */
function explainsMiss(unchangedShare: number, earlier: SentRequest, { model, usage }: SentRequest): boolean {
	// In a cache with markers (see `CacheRules`), a change to any message can lose all messages. So any change is a
	// sufficient cause, provided that the cache was read or written at all.
	if (cacheRulesFor(model).matchesAt !== "prefix" && usage.cacheRead + usage.cacheWrite > 0) return true;
	const missedBeforeChange = earlier.tokens * unchangedShare - usage.cacheRead;
	const tokensAfterChange = earlier.tokens * (1 - unchangedShare);
	return missedBeforeChange <= tokensAfterChange;
}

/** Undefined if the requests could not be seen. */
export function explainMiss(
	earlier: SentRequest,
	later: SentRequest,
	pi: ExtensionAPI,
): { cause: Pick<MissRecord, "changed" | "name" | "owner">; details?: MissDetails } | undefined {
	const before = partsOf(earlier);
	const after = partsOf(later);
	if (!before || !after) return undefined;
	const change = firstChange(before, after);
	const size = Math.max(1, sizeOf([before.tools, before.prompt, before.messages]));
	if (!change || !explainsMiss(change.unchangedSize / size, earlier, later)) return { cause: { changed: "nothing" } };
	const { part, name, summary, excerpt } = change;
	const newlyLoaded = later.loadedTools.filter((tool) => !earlier.loadedTools.includes(tool));
	if (part === "tools" && name !== undefined && newlyLoaded.includes(name)) return { cause: { changed: "load", name } };
	return {
		cause: { changed: part, name, owner: findOwner(change, earlier.trace, later.trace, pi) },
		details: { summary, excerpt },
	};
}
