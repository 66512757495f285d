// What the model can see of a call now, after our folds, anyone's `context_edit`, and compaction.
import type { ToolResultMessage } from "@earendil-works/pi-ai";
import type { Call, Conversation, Stored } from "./conversation.ts";
import { readFolds } from "./folds.ts";
import { perConversation } from "./follow-branch.ts";

export type Sight =
	/** The result is sent as it was stored. */
	| "whole"
	/** Another extension has put other content in its place, or removed it. */
	| "edited"
	| "folded"
	| "compacted";

/** The position of the first entry that no compaction has taken out of the context. */
export const keptFrom = ({ compactions }: Conversation): number => compactions.at(-1)?.keptFrom ?? 0;

const foldIndexOf = perConversation(() => ({ read: 0, byResult: new Map<string, Stored>() }));

/** The fold that took this call's result out of the context, if one did. */
export function foldOf(conversation: Conversation, { result }: Call): Stored | undefined {
	const [index, folds] = [foldIndexOf(conversation), readFolds.allIn(conversation)];
	for (const fold of folds.slice(index.read)) for (const { id } of fold.data.results) index.byResult.set(id, fold);
	index.read = folds.length;
	return result && index.byResult.get(result.entryId);
}

export function sightOf(conversation: Conversation, call: Call): Sight {
	const { reply, result } = call;
	if (reply.position < keptFrom(conversation)) return "compacted";
	if (foldOf(conversation, call)) return "folded";
	return result && conversation.edits.has(result.entryId) ? "edited" : "whole";
}

/** The content of a call's result after the latest `context_edit` of it. Empty if there is none. */
export function editedResult({ edits }: Conversation, { result }: Call): ToolResultMessage["content"] {
	const edit = result && edits.get(result.entryId);
	if (!edit) return result?.message.content ?? [];
	const content = edit.replacement?.content ?? [];
	if (typeof content === "string") return [{ type: "text", text: content }];
	return content.filter((block) => block.type === "text" || block.type === "image");
}
