// A fold changes earlier text, so bound reasoning from before the fold is void: some providers drop it, and others
// refuse the request. shared/src/session/bound-reasoning.ts defines both words.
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
 * back, and refuses the request if that thinking is void, unless pi can ask Claude to drop it.
 */
export function mustWaitForRunToEnd(conversation: Conversation, model: Model | undefined): boolean {
	const pending = pendingReply(conversation);
	if (!pending || !model) return false;
	// A virtual model passes each request on, most likely to the model that gave the last reply.
	const nextModel = isVirtual(model) ? pending.message : { api: model.api, provider: model.provider, model: model.id };
	const binds = (isVirtual(model) || model.reasoning) && bindsReasoning(conversation, nextModel) === true;
	return binds && !dropsVoidReasoning(nextModel.api, model);
}

/** `call_1|fc_2` becomes `call_1`. The Responses API refuses an item's id if the item's reasoning is missing. */
const withoutItemId = (id: string): string => id.split("|", 1)[0] ?? id;

function withoutReasoning(message: AssistantMessage): AssistantMessage {
	const content = message.content.flatMap((block): AssistantMessage["content"] => {
		if (block.type === "thinking") return [];
		if (!isResponsesApi(message.api)) return [block];
		// A text block's signature holds an item's id too, so only the text is kept.
		return [block.type === "text" ? { type: "text", text: block.text } : { ...block, id: withoutItemId(block.id) }];
	});
	return { ...message, content };
}

/**
 * Bound reasoning is void up to the position `end`, which is 0 without any fold. `spared` is the reply that was pending
 * at `end`, whose thinking Claude wants back even though it is void.
 */
function voidPart(conversation: Conversation): { end: number; spared?: Reply } {
	const { lastChange } = foldsIn(conversation);
	if (!lastChange) return { end: 0 };
	// A compaction in a conversation with folds may be our own, and changes earlier text as well.
	const end = Math.max(lastChange.position, conversation.compactions.at(-1)?.position ?? 0);
	const pending = pendingReply(conversation, end);
	if (!pending || isResponsesApi(pending.message.api) || !hasBoundReasoning(conversation, pending)) return { end };
	// Once the user has turned thinking off, pi can no longer ask the provider to drop void thinking. No reply is spared
	// then, and `end` moves up to the entry that turned thinking off.
	const turnedOffAt = conversation.entries.findIndex(
		(entry, position) =>
			position > pending.position && entry.type === "thinking_level_change" && entry.thinkingLevel === "off",
	);
	return turnedOffAt === -1 ? { end, spared: pending } : { end: Math.max(end, turnedOffAt) };
}

/** Returns the test for a reply whose reasoning is bound, and was made before the last fold or unfold. */
function createVoidTest(conversation: Conversation): (reply: Reply | undefined) => reply is Reply {
	const { end, spared } = voidPart(conversation);
	return (reply): reply is Reply =>
		reply !== undefined && reply.position <= end && reply !== spared && hasBoundReasoning(conversation, reply);
}

/** Takes the void reasoning out of a request, the same way each time. */
export function withoutVoidReasoning(conversation: Conversation, request: readonly Matched[]): AgentMessage[] {
	const isVoid = createVoidTest(conversation);
	return request.map(({ message, reply }) => {
		if (!isVoid(reply)) return message;
		if (message.role === "assistant") return withoutReasoning(message);
		const losesItemId = message.role === "toolResult" && isResponsesApi(reply.message.api);
		return losesItemId ? { ...message, toolCallId: withoutItemId(message.toolCallId) } : message;
	});
}
