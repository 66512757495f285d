// How a deferred tool appears in a session. pi records every active tool in its system messages, also one that requests
// leave out. So pi-xray ends a deferred tool's description with a mark. When the tool is loaded the mark goes, and pi
// records the new description at that point in the conversation, as it does for any change to a tool.
import type { SystemMessage } from "@earendil-works/pi-ai";

/** The tool with which the model loads deferred tools and skills. */
export const LOAD_TOOL = "load_tools";

/** The model is never sent this text. */
const DEFERRED_MARK = "\n\n[deferred by pi-xray]";

/** pi-subagents registers its tools again as a resumed session recorded them, so a description can hold the mark. */
export const withoutDeferredTag = (description: string): string => description.replaceAll(DEFERRED_MARK, "");

export const tagAsDeferred = (description: string): string => withoutDeferredTag(description) + DEFERRED_MARK;

export const isTaggedAsDeferred = (description: unknown): boolean =>
	typeof description === "string" && description.endsWith(DEFERRED_MARK);

const isSystem = (message: { role: string }): message is SystemMessage => message.role === "system";

/**
 * The messages without any trace of a tool from before it was loaded. The tool then reads as one that was added when it
 * was loaded, so the earlier text stays as the provider has cached it. Undefined if no tool was ever deferred.
 */
export function withoutDeferredDeclarations<Message extends { role: string }>(
	messages: readonly Message[],
): Message[] | undefined {
	const lastMarkedAt = new Map<string, number>();
	for (const [index, message] of messages.entries()) {
		if (!isSystem(message)) continue;
		for (const { name, description } of message.toolsAdded ?? [])
			if (isTaggedAsDeferred(description)) lastMarkedAt.set(name, index);
	}
	if (lastMarkedAt.size === 0) return undefined;

	const declared = new Set<string>();
	return messages.map((message, index) => {
		if (!isSystem(message)) return message;
		const { toolsAdded: allAdded = [], toolsRemoved: allRemoved = [] } = message;
		const removed = allRemoved.filter(({ name }) => !lastMarkedAt.has(name) || declared.has(name));
		const added = allAdded.filter(({ name }) => index > (lastMarkedAt.get(name) ?? -1));
		for (const { name } of added) declared.add(name);
		return {
			...message,
			toolsAdded: added.length > 0 ? added : undefined,
			toolsRemoved: removed.length > 0 ? removed : undefined,
		};
	});
}
