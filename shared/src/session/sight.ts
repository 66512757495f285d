// What the model can see of a call now, after our folds, anyone's `context_edit`, and compaction.
import type { ToolResultMessage } from "@earendil-works/pi-ai";
import type { Call, Conversation } from "./conversation.ts";
import { type Fold, foldsIn, keptFrom } from "./folds.ts";

export type Sight =
	/** The result is sent as it was stored. */
	| "whole"
	/** Another extension has replaced or removed the result. */
	| "edited"
	| "folded"
	| "compacted";

type Content = ToolResultMessage["content"];

/** The fold that keeps this call's result out of the context, or did until a compaction. */
export function foldOf(conversation: Conversation, call: Call): Fold | undefined {
	const { all, byReply, version1ByResult, byCall, entryByCall } = foldsIn(conversation);
	const isHeld = all.findLast(({ block }) => block)?.block?.held?.includes(call.number);
	// A held or whole call is sent in full although a block covers its reply, so only its own single fold can hide it.
	const groupFolds =
		isHeld || entryByCall.get(call.number)?.entry.isWhole
			? []
			: [version1ByResult.get(call.result?.entryId ?? ""), byReply.get(call.reply)];
	const folds = [byCall.get(call.number)?.fold, ...groupFolds];
	return folds.find((fold) => fold && !fold.undoneBy);
}

/** The latest `context_edit` of a result, unless it is our own: folds stored as version 1 were such edits. */
function othersEditOf(conversation: Conversation, { result }: Call) {
	const edit = result && conversation.edits.get(result.entryId);
	const fold = edit && foldsIn(conversation).version1ByResult.get(edit.targetId);
	const isOurOwn = fold && (conversation.positions.get(edit.id) ?? 0) < fold.position;
	return isOurOwn ? undefined : edit;
}

export function sightOf(conversation: Conversation, call: Call): Sight {
	if (call.reply.position < keptFrom(conversation)) return "compacted";
	if (foldOf(conversation, call)) return "folded";
	return othersEditOf(conversation, call) ? "edited" : "whole";
}

/** The content of a call's result after the latest `context_edit`. Empty if the result is missing or was removed. */
export function projectedResult({ edits }: Conversation, { result }: Call): Content {
	const edit = result && edits.get(result.entryId);
	if (!edit) return result?.message.content ?? [];
	const content = edit.replacement?.content ?? [];
	if (typeof content === "string") return [{ type: "text", text: content }];
	return content.filter((block) => block.type === "text" || block.type === "image");
}

/** Like `projectedResult`, but ignoring our own folds: what other extensions have left of the result. */
export const unfoldedResult = (conversation: Conversation, call: Call): Content =>
	othersEditOf(conversation, call) ? projectedResult(conversation, call) : (call.result?.message.content ?? []);
