// One prompt's rating, within the time allowed.

import { contentText } from "@earendil-works/pi-ai";
import { type ExtensionContext, parseSkillBlock } from "@earendil-works/pi-coding-agent";
import { type Conversation, conversationOf } from "@pi-lean/core/session";
import { cutText, messageOf } from "@pi-lean/core/text";
import type { Rating } from "../levels.ts";
import { BUILT_IN, type Config } from "../settings/config.ts";
import { findProposal, partToRate } from "./find-proposal.ts";
import { type Answer, askModel, type Excerpt } from "./model-classifier/ask-model.ts";
import { removePromptText } from "./model-classifier/remove-prompt-text.ts";
import { isContinuation } from "./phrases/continuation.ts";
import { keepHeadAndTail } from "./phrases/keep-head-and-tail.ts";

const [HEAD_CHARS, TAIL_CHARS, REPLY_CHARS] = [3000, 1500, 800];
/** Where the reply is what is rated, more of it is sent. */
const [PROPOSAL_HEAD_CHARS, PROPOSAL_TAIL_CHARS] = [1000, 2000];
const MAX_CAUSE_CHARS = 240;

export interface Rated extends Answer {
	/** The one that was really asked. */
	classifier: string;
	/** For an approval, the rating of the reply that it approves. */
	approved?: Rating;
}

/** What the user asked for comes first, and the skill's text after it. */
export function withoutSkillTags(text: string): string {
	const skill = parseSkillBlock(text);
	return skill ? [skill.userMessage, skill.content].filter(Boolean).join("\n\n") : text;
}

export async function rateLocally(prompt: string, conversation: Conversation): Promise<Rated> {
	const { classifyPrompt } = await import("../index.ts");
	const rating = classifyPrompt(prompt);
	const proposal = rating === "keep" ? findProposal(prompt, conversation) : undefined;
	return { rating, approved: proposal ? classifyPrompt(partToRate(proposal)) : undefined, classifier: BUILT_IN };
}

function excerptOf(prompt: string, proposal: string | undefined, { replies }: Conversation): Excerpt {
	const reply = replies.findLast(({ message }) => contentText(message.content).trim());
	const previousReply = proposal
		? keepHeadAndTail(proposal, PROPOSAL_HEAD_CHARS, PROPOSAL_TAIL_CHARS)
		: keepHeadAndTail(contentText(reply?.message.content ?? ""), 0, REPLY_CHARS);
	return { prompt: keepHeadAndTail(prompt, HEAD_CHARS, TAIL_CHARS), previousReply };
}

/** It never waits past `cancelled` or past the configured time-out, even if the provider ignores the signal. */
async function askInTime(
	classifier: string,
	excerpt: Excerpt,
	config: Config,
	ctx: ExtensionContext,
	cancelled: AbortSignal,
): Promise<Answer | undefined> {
	if (cancelled.aborted) return undefined;
	const { timeoutMs } = config;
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

/** Returns nothing if `cancelled` fires while a model is asked. */
export async function ratePrompt(
	prompt: string,
	config: Config,
	ctx: ExtensionContext,
	cancelled: AbortSignal,
): Promise<Rated | undefined> {
	const { classifier } = config;
	const conversation = conversationOf(ctx.sessionManager);
	if (classifier === null || classifier === BUILT_IN) return rateLocally(prompt, conversation);
	// A model finds the longer approvals itself, and is told to rate what they approve.
	const isApproval = isContinuation(prompt);
	const proposal = isApproval ? findProposal(prompt, conversation) : undefined;
	if (isApproval && !proposal) return { rating: "keep", classifier: BUILT_IN };
	const answer = await askInTime(classifier, excerptOf(prompt, proposal, conversation), config, ctx, cancelled);
	if (isApproval && answer?.rating) return { ...answer, rating: "keep", approved: answer.rating, classifier };
	return answer && { ...answer, classifier };
}
