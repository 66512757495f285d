// One prompt's rating, within the time allowed.

import { contentText } from "@earendil-works/pi-ai";
import { type ExtensionContext, parseSkillBlock } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "@pi-lean/core/session";
import { cutText, messageOf } from "@pi-lean/core/text";
import { isContinuation } from "../classifier/continuation.ts";
import { keepHeadAndTail } from "../classifier/keep-head-and-tail.ts";
import { BUILT_IN, type Config } from "../settings/config.ts";
import { type Answer, askModel, type Excerpt } from "./ask-model.ts";
import { removePromptText } from "./remove-prompt-text.ts";

const [HEAD_CHARS, TAIL_CHARS, REPLY_CHARS] = [3000, 1500, 800];
const MAX_CAUSE_CHARS = 240;

/** What the user asked for comes first, and the skill's text after it. */
function withoutSkillTags(text: string): string {
	const skill = parseSkillBlock(text);
	return skill ? [skill.userMessage, skill.content].filter(Boolean).join("\n\n") : text;
}

function excerptOf(text: string, ctx: ExtensionContext): Excerpt {
	const reply = conversationOf(ctx.sessionManager).replies.findLast(({ message }) =>
		contentText(message.content).trim(),
	);
	const previousReply = keepHeadAndTail(contentText(reply?.message.content ?? ""), 0, REPLY_CHARS);
	return { prompt: keepHeadAndTail(text, HEAD_CHARS, TAIL_CHARS), previousReply };
}

/**
 * Returns nothing if `cancelled` fires. It never waits past that or past the configured time-out, even if the provider
 * ignores the signal.
 */
export async function ratePrompt(
	typed: string,
	config: Config,
	ctx: ExtensionContext,
	cancelled: AbortSignal,
): Promise<Answer | undefined> {
	const text = withoutSkillTags(typed);
	if (isContinuation(text)) return { rating: "keep" };
	const { classifier, timeoutMs } = config;
	if (classifier === null || classifier === BUILT_IN)
		return { rating: (await import("../index.ts")).classifyPrompt(text) };
	if (cancelled.aborted) return undefined;

	const excerpt = excerptOf(text, ctx);
	const deadline = new AbortController();
	const timer = setTimeout(() => deadline.abort(), timeoutMs);
	const signal = AbortSignal.any([cancelled, deadline.signal]);
	const stopped = new Promise<undefined>((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
	const pendingAnswer = askModel(classifier, excerpt, config, ctx.modelRegistry, signal).catch(
		(error: unknown): Answer => ({ error: messageOf(error) }),
	);
	const answer = await Promise.race([stopped, pendingAnswer]);
	clearTimeout(timer);
	if (cancelled.aborted) return undefined;
	if (!answer) return { failure: `no answer within ${timeoutMs} ms` };
	if (answer.error === undefined) return answer;
	const error = cutText(answer.error.replace(/\s+/g, " "), MAX_CAUSE_CHARS);
	const withFailure = (cause: string) => [answer.failure, cause].filter(Boolean).join(": ");
	return { usage: answer.usage, failure: withFailure(removePromptText(error, excerpt)), error: withFailure(error) };
}
