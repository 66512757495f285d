import type { FileEvent } from "@pi-lean/core/files";
import { type Conversation, sightOf } from "@pi-lean/core/session";

/**
 * Whether the model is asking for a file again, and so gets its text. That is the case if it can still see this text's
 * outline or the same whole read, or if it had part of the file and that was folded.
 */
export const wasReadBefore = (
	conversation: Conversation,
	history: readonly FileEvent[],
	hash: string,
	delivered: string,
): boolean =>
	history.some((event) => {
		const sight = sightOf(conversation, event.call);
		if (sight === "compacted") return false;
		if (sight === "folded" || event.type === "unrecorded outline") return true;
		return event.type === "view"
			? event.view.shown === "outline" && event.view.hash === hash && event.view.isAskedFor
			: event.type === "read" && event.text === delivered && (event.offset ?? event.limit) === undefined;
	});
