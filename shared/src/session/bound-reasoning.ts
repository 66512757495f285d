// The newest models bind each piece of reasoning to all the text before it, the tools and the prompt included. A change
// to that text voids the reasoning: some providers then drop it, and others refuse the request.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Conversation, hasFailed, type Reply } from "./conversation.ts";
import { keptFrom } from "./folds.ts";
import { hasCompatFlag, isVirtual } from "./model.ts";

type Model = ExtensionContext["model"];

/** pi has no flag for binding, so any model that is not known to be older is taken to bind. */
const OLDER_CLAUDE = /claude-(?:[a-z]+-)?[1-4](?!\d)/i;
const OLDER_OPENAI = /gpt-(?:[1-5]|6(?![.-][2-9](?!\d))|oss)(?!\d)|(?<![a-z])o[1-4](?![a-z\d])/i;

export const isResponsesApi = (api: string): boolean => api.endsWith("-responses");

export function bindsReasoning(api: string, id: string): boolean {
	if (isResponsesApi(api)) return !OLDER_OPENAI.test(id);
	return (api === "anthropic-messages" || /claude/i.test(id)) && !OLDER_CLAUDE.test(id);
}

export const hasBoundReasoning = ({ message: { api, model, content } }: Reply): boolean =>
	bindsReasoning(api, model) && content.some(({ type }) => type === "thinking");

/** Claude does, unless pi can ask for void thinking to be dropped. */
export function refusesVoidReasoning(api: string, id: string, model: Model): boolean {
	const drops = isResponsesApi(api) || api.startsWith("bedrock") || hasCompatFlag(model, "supportsMidConvoEffort");
	return bindsReasoning(api, id) && !drops;
}

/** What a change to the tools or the prompt, made in place, would do to the reasoning that the context holds. */
export function fateOfReasoning(conversation: Conversation, model: Model): "kept" | "dropped" | "refused" {
	const isSent = ({ message, position }: Reply) =>
		position >= keptFrom(conversation) && !hasFailed(message) && (isVirtual(model) || message.model === model?.id);
	const bound = conversation.replies.findLast((reply) => hasBoundReasoning(reply) && isSent(reply))?.message;
	if (!bound) return "kept";
	return refusesVoidReasoning(bound.api, bound.model, model) ? "refused" : "dropped";
}
