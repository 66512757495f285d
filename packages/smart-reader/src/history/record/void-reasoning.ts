// The newest models bind each piece of reasoning to all the text before it. After a fold, the reasoning that was made
// over the old text is void: some providers drop it, and others refuse the request.
import type { AssistantMessage } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
	type AgentMessage,
	bindsReasoning,
	type Conversation,
	dropsVoidReasoning,
	foldsIn,
	hasBoundReasoning,
	hasFailed,
	isResponsesApi,
	isVirtual,
	type Matched,
	type Reply,
} from "@pi-lean/core/session";

type Model = NonNullable<ExtensionContext["model"]>;

/** The latest reply before a position, if it made calls: the model has yet to respond to their results. */
function pendingReply({ replies }: Conversation, before = Number.POSITIVE_INFINITY): Reply | undefined {
	const last = replies.findLast(({ position, message }) => position < before && !hasFailed(message));
	return last?.calls.length ? last : undefined;
}

/**
 * Whether a change to earlier text would make the next request fail. Claude wants the thinking of a pending reply
 * back, and refuses it once it is void, unless pi can ask for it to be dropped.
 */
export function mustWaitForRunToEnd(conversation: Conversation, model: Model | undefined): boolean {
	const pending = pendingReply(conversation);
	if (!pending || !model) return false;
	// A virtual model passes each request on, most likely to the model that gave the last reply.
	const next = isVirtual(model) ? pending.message : { api: model.api, provider: model.provider, model: model.id };
	const binds = (isVirtual(model) || model.reasoning) && bindsReasoning(conversation, next) === true;
	return binds && !dropsVoidReasoning(next.api, model);
}

/** On the Responses API, an item that came with reasoning cannot be sent under its own id without it. */
const withoutItemId = (id: string): string => id.split("|", 1)[0] ?? id;

function withoutReasoning(message: AssistantMessage): AssistantMessage {
	const content = message.content.flatMap((block): AssistantMessage["content"] => {
		if (block.type === "thinking") return [];
		if (!isResponsesApi(message.api)) return [block];
		return [block.type === "text" ? { type: "text", text: block.text } : { ...block, id: withoutItemId(block.id) }];
	});
	return { ...message, content };
}

/** The position up to which reasoning is void, and the pending reply that must keep its reasoning all the same. */
function voidPart(conversation: Conversation): { end: number; spared?: Reply } {
	const { lastChange } = foldsIn(conversation);
	if (!lastChange) return { end: 0 };
	// A compaction in a conversation with folds may be our own, and changes earlier text as well.
	const end = Math.max(lastChange.position, conversation.compactions.at(-1)?.position ?? 0);
	const pending = pendingReply(conversation, end);
	if (!pending || isResponsesApi(pending.message.api) || !hasBoundReasoning(conversation, pending)) return { end };
	// With thinking off, pi cannot ask the provider to drop void thinking. So the pending reply loses its thinking too,
	// as do the replies up to where thinking was turned off.
	const turnedOff = conversation.entries.findIndex(
		(entry, position) =>
			position > pending.position && entry.type === "thinking_level_change" && entry.thinkingLevel === "off",
	);
	return turnedOff === -1 ? { end, spared: pending } : { end: Math.max(end, turnedOff) };
}

/** Returns the test for a reply whose reasoning is bound, and was made before the last fold or unfold. */
function hasVoidReasoning(conversation: Conversation): (reply: Reply | undefined) => reply is Reply {
	const { end, spared } = voidPart(conversation);
	return (reply): reply is Reply =>
		reply !== undefined && reply.position <= end && reply !== spared && hasBoundReasoning(conversation, reply);
}

/** Takes the void reasoning out of a request, the same way each time. */
export function withoutVoidReasoning(conversation: Conversation, request: readonly Matched[]): AgentMessage[] {
	const isVoid = hasVoidReasoning(conversation);
	return request.map(({ message, reply }) => {
		if (!isVoid(reply)) return message;
		if (message.role === "assistant") return withoutReasoning(message);
		const losesItemId = message.role === "toolResult" && isResponsesApi(reply.message.api);
		return losesItemId ? { ...message, toolCallId: withoutItemId(message.toolCallId) } : message;
	});
}
