// Reasoning is "bound" if the provider accepts it only while all the text before it, including the tools and the system
// prompt, is unchanged. After a change the reasoning is "void": some providers drop it, and others refuse the request.
// Other models, such as DeepSeek's, refuse a request that lacks their reasoning, so only reasoning that is known to be
// bound is ever removed.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import { type Conversation, hasFailed, type Reply } from "./conversation.ts";
import { entryType } from "./entry-type.ts";
import { keptFrom } from "./folds.ts";
import { hasCompatFlag, isVirtual } from "./model.ts";

type Model = ExtensionContext["model"];

/** A model, as a reply names it. */
interface ModelName {
	api: string;
	provider: string;
	model: string;
}

// pi has no flag for binding, so the model's name decides. The older models, which do not bind, are Claude up to 4
// (`claude-3-5-haiku`, `claude-opus-4-1`), GPT up to 6.1 (`gpt-4o`, `gpt-6.1`) and `gpt-oss`.
const CLAUDE = /claude/i;
const OLDER_CLAUDE = /claude-(?:[a-z]+-)?[1-4](?!\d)/i;
const GPT = /gpt-/i;
const OLDER_GPT = /gpt-(?:[1-5]|6(?![.-][2-9](?!\d))|oss)(?!\d)/i;
const OTHER_FAMILIES = /deepseek|qwen|kimi|glm|minimax|gemini|gemma|gpt|grok|llama|[mt]istral|mimo|nemotron|muse/i;

/**
 * Whether a model binds its reasoning, as learnt from a provider's refusal. This overrules the model's name, which a
 * gateway can choose freely.
 */
export const reasoningRules = entryType("pi-lean/reasoning-rule", () =>
	z.object({ version: z.literal(1), provider: z.string(), model: z.string(), binds: z.boolean() }),
);

export const isResponsesApi = (api: string): boolean => api.endsWith("-responses");

/** Whether a model binds its reasoning. Undefined for a name on Anthropic's API that could stand for any model. */
export function bindsReasoning(conversation: Conversation, { api, provider, model }: ModelName): boolean | undefined {
	const rules = reasoningRules.allIn(conversation);
	const learnt = rules.findLast(({ data }) => data.provider === provider && data.model === model);
	if (learnt) return learnt.data.binds;
	if (CLAUDE.test(model)) return !OLDER_CLAUDE.test(model);
	if (isResponsesApi(api)) return GPT.test(model) && !OLDER_GPT.test(model);
	return api === "anthropic-messages" && !OTHER_FAMILIES.test(model) ? undefined : false;
}

export const hasThinking = ({ message }: Reply): boolean => message.content.some(({ type }) => type === "thinking");

export const hasBoundReasoning = (conversation: Conversation, reply: Reply): boolean =>
	hasThinking(reply) && bindsReasoning(conversation, reply.message) === true;

/** Whether void reasoning is dropped, by the provider's own rule or at pi's request. If not, the request is refused. */
export const dropsVoidReasoning = (api: string, model: Model): boolean =>
	isResponsesApi(api) || api.startsWith("bedrock") || hasCompatFlag(model, "supportsMidConvoEffort");

/**
 * What the provider would do with the reasoning in the context if the tools or the system prompt changed. A refusal
 * cannot be repaired afterwards, so an unknown model is assumed to bind its reasoning.
 */
export function fateOfReasoning(conversation: Conversation, model: Model): "kept" | "dropped" | "refused" {
	const isSent = ({ message, position }: Reply) =>
		position >= keptFrom(conversation) && !hasFailed(message) && (isVirtual(model) || message.model === model?.id);
	const mayBeBound = (reply: Reply) => hasThinking(reply) && bindsReasoning(conversation, reply.message) !== false;
	const bound = conversation.replies.findLast((reply) => mayBeBound(reply) && isSent(reply))?.message;
	if (!bound) return "kept";
	return dropsVoidReasoning(bound.api, model) ? "dropped" : "refused";
}
