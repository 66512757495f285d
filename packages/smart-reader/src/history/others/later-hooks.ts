// An extension that is loaded after this one can redact a request after we have folded it. Only the provider's payload
// shows what it takes out of a call, so beside such an extension no call is folded before it has been sent whole.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { loadedExtensions } from "@pi-lean/core/pi-session";
import { type Conversation, perConversation } from "@pi-lean/core/session";

/** Whether a later extension can change requests. If pi does not list its extensions, one is assumed. */
export function hasLaterHook(pi: ExtensionAPI): boolean {
	const extensions = loadedExtensions(pi);
	if (extensions.length === 0) return true;
	const later = extensions.slice(extensions.findIndex(({ commands }) => commands.has("smart-reader")) + 1);
	// pi-xray's hook takes no text out of a call.
	return later.some(({ handlers, commands }) => handlers.get("context_with_system")?.length && !commands.has("xray"));
}

const memoryOf = perConversation(() => ({ hasSentRequest: false }));

export function noteRequestSent(conversation: Conversation): void {
	memoryOf(conversation).hasSentRequest = true;
}

export const mustSendWholeFirst = (pi: ExtensionAPI, conversation: Conversation): boolean =>
	!memoryOf(conversation).hasSentRequest && hasLaterHook(pi);
