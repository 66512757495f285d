// One prompt's rating, within the time allowed.
import { contentText } from "@earendil-works/pi-ai";
import { type ExtensionContext, parseSkillBlock } from "@earendil-works/pi-coding-agent";
import { cutText, messageOf } from "@pi-lean/core/text";
import { type Answer, askModel, type Excerpt } from "./ask-model.ts";
import { isContinuation } from "./builtin/continuation.ts";
import { BUILT_IN, type Config } from "./config.ts";
import { endsOf } from "./ends.ts";

const [HEAD_CHARS, TAIL_CHARS, REPLY_CHARS] = [3000, 1500, 800];
const MAX_CAUSE_CHARS = 240;
/** An error that shares this many characters with the prompt is quoting it. */
const QUOTE_CHARS = 16;

/** What the user asked for comes first, and the skill's text after it. */
function withoutSkillTags(text: string): string {
	const skill = parseSkillBlock(text);
	return skill ? [skill.userMessage, skill.content].filter(Boolean).join("\n\n") : text;
}

function excerptOf(text: string, ctx: ExtensionContext): Excerpt {
	const replies = ctx.sessionManager
		.getBranch()
		.flatMap((entry) => (entry.type === "message" && entry.message.role === "assistant" ? entry.message : []));
	const reply = replies.findLast(({ content }) => contentText(content).trim());
	const previousReply = endsOf(contentText(reply?.content ?? ""), 0, REPLY_CHARS);
	return { prompt: endsOf(text, HEAD_CHARS, TAIL_CHARS), previousReply };
}

/** A server's error can repeat the request, and logs hold no prompt text. */
export function withoutQuotes(cause: string, { prompt, previousReply }: Excerpt): string {
	const text = cutText(cause.replace(/\s+/g, " "), MAX_CAUSE_CHARS);
	const sent = `${prompt} ${previousReply}`.replace(/\s+/g, " ");
	const length = Math.min(QUOTE_CHARS, Math.max(4, prompt.length));
	for (let at = 0; at + length <= text.length; at++) {
		if (sent.includes(text.slice(at, at + length))) return `${text.slice(0, at)}[…]`;
	}
	return text.replace(/\\*"(prompt|content)\\*".*/, "[…]");
}

/** Nothing if `cancelled` fired. It returns then, or at the deadline, even if the provider does not. */
export async function rate(
	typed: string,
	config: Config,
	ctx: ExtensionContext,
	cancelled: AbortSignal,
): Promise<Answer | undefined> {
	const text = withoutSkillTags(typed);
	if (isContinuation(text)) return { rating: "keep" };
	const { classifier, timeoutMs } = config;
	if (classifier === null || classifier === BUILT_IN)
		return { rating: (await import("./index.ts")).classifyPrompt(text) };
	if (cancelled.aborted) return undefined;

	const excerpt = excerptOf(text, ctx);
	const deadline = new AbortController();
	const timer = setTimeout(() => deadline.abort(), timeoutMs);
	const signal = AbortSignal.any([cancelled, deadline.signal]);
	const stopped = new Promise<undefined>((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
	const asked = askModel(classifier, excerpt, config, ctx.modelRegistry, signal).catch(
		(error: unknown): Answer => ({ failure: messageOf(error) }),
	);
	const answer = await Promise.race([stopped, asked]);
	clearTimeout(timer);
	if (cancelled.aborted) return undefined;
	if (!answer) return { failure: `no answer within ${timeoutMs} ms` };
	return answer.failure ? { ...answer, failure: withoutQuotes(answer.failure, excerpt) } : answer;
}
