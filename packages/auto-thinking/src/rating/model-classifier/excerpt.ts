// The parts of the conversation that a model classifier is sent.
import { contentText } from "@earendil-works/pi-ai";
import type { Conversation } from "@pi-lean/core/session";
import { keepHeadAndTail } from "../phrases/keep-head-and-tail.ts";

const PROMPT_HEAD_CHARS = 3000;
const PROMPT_TAIL_CHARS = 1500;
const REPLY_TAIL_CHARS = 800;
// For an approval it is the reply that is rated, so more of the reply is sent.
const PROPOSAL_HEAD_CHARS = 1000;
const PROPOSAL_TAIL_CHARS = 2000;

export type Excerpt = { prompt: string; previousReply: string };

/** `proposal` is the text of the reply that the prompt approves, if the prompt is an approval. */
export function excerptOf(prompt: string, proposal: string | undefined, { replies }: Conversation): Excerpt {
	const lastWithText = replies.findLast(({ message }) => contentText(message.content).trim());
	const previousReply = proposal
		? keepHeadAndTail(proposal, PROPOSAL_HEAD_CHARS, PROPOSAL_TAIL_CHARS)
		: keepHeadAndTail(contentText(lastWithText?.message.content ?? ""), 0, REPLY_TAIL_CHARS);
	return { prompt: keepHeadAndTail(prompt, PROMPT_HEAD_CHARS, PROMPT_TAIL_CHARS), previousReply };
}
