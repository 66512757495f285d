import type { FileEvent } from "@pi-lean/core/files";
import { type Conversation, sightOf } from "@pi-lean/core/session";

/**
 * Whether a whole read asks for a file again, and so gets the text. That is when the model still has this text's
 * outline or the same whole read, or had some of the file until it was folded.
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
