// For pi's `before_provider_request` event, which has the request as the provider gets it.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { isSignedInWithChatGpt } from "@pi-lean/core/cost/model";
import { conversationOf, foldOf, foldsIn, hasCompatFlag, lastAnswer } from "@pi-lean/core/session";
import { shownAmong } from "../calls/shown-calls.ts";
import { noteUnsentLines } from "../calls/unsent-lines.ts";
import { hasLaterHook } from "../others/later-hooks.ts";
import type { History } from "../state.ts";
import { withBreakpoints, withMarkers } from "./cache-markers.ts";

/** Returns the payload with the record's end marked for the cache, or nothing to leave it as it is. */
export async function preparePayload(payload: unknown, ctx: ExtensionContext, history: History): Promise<unknown> {
	const { lastRequest } = history;
	if (!lastRequest) return undefined;
	const conversation = conversationOf(ctx.sessionManager);
	// `splice` empties the list, so that each request's calls are compared with a payload only once.
	const unfolded = lastRequest.calls.splice(0).filter((call) => !foldOf(conversation, call));
	noteUnsentLines(history.pi, conversation, shownAmong(conversation, unfolded), payload, hasLaterHook(history.pi));

	// Each block's end is the tool call id of the last result in that block of the record.
	const { blockEnds } = lastRequest;
	if (blockEnds.length === 0) return undefined;
	if (ctx.model?.api === "openai-responses") {
		const takesBreakpoints =
			hasCompatFlag(ctx.model, "supportsExplicitPromptCacheMode") && !(await isSignedInWithChatGpt(ctx));
		return takesBreakpoints ? withBreakpoints(payload, blockEnds) : undefined;
	}
	// The first request after a fold also needs a marker at the record's previous end, to find the prefix cached there.
	const answeredAt = lastAnswer(conversation)?.position ?? 0;
	const newBlocks = foldsIn(conversation).all.filter(({ block, position }) => block && position > answeredAt).length;
	const ends = [blockEnds.at(-1 - newBlocks), blockEnds.at(-1)];
	return withMarkers(payload, [...new Set(ends.flatMap((id) => id ?? []))]);
}
