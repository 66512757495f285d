// The facts that the decision to fold is made from.

import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { CHARS_PER_TOKEN } from "@pi-lean/core/cost";
import {
	type AgentMessage,
	bindsReasoning,
	type Conversation,
	conversationOf,
	foldsIn,
	hasFailed,
	type Matched,
	type Reply,
	singleFoldOf,
} from "@pi-lean/core/session";
import { sum, textOf } from "@pi-lean/core/text";
import type { Config } from "../../state/config.ts";
import { RECALL_TOOL } from "../../state/config.ts";
import { callsMarked } from "../calls/marks.ts";
import { shownCall } from "../calls/shown-calls.ts";
import { isAlwaysWhole, type Keeping } from "../record/entries/choose-whole.ts";
import { describeCall } from "../record/entries/describe-call.ts";
import type { Unfolded } from "./decide-fold.ts";

export function keepingFor(
	pi: ExtensionAPI,
	{ cwd, sessionManager }: ExtensionContext,
	{ exclude, keepTools }: Config,
): Keeping {
	const skills = pi.getCommands().flatMap(({ source, sourceInfo }) => (source === "skill" ? sourceInfo.path : []));
	return { cwd, skills, exclude, keepTools, pinned: new Set(callsMarked(conversationOf(sessionManager), "pin")) };
}

/** A reply as a request holds it, with its results and whatever else stands before the next reply. */
export interface Turn {
	reply: Reply;
	messages: Matched[];
}

/** The turns in the part of a request that is not folded. A reply that failed is not sent, and so starts none. */
export function turnsIn(rest: readonly Matched[]): Turn[] {
	const turns: Turn[] = [];
	for (const matched of rest) {
		const { message, reply } = matched;
		if (message.role === "assistant" && reply && !hasFailed(message)) turns.push({ reply, messages: [] });
		turns.at(-1)?.messages.push(matched);
	}
	return turns;
}

/** How messages are measured. `scale` turns the tokens that `tokensIn` estimates into the provider's. */
export interface Ruler {
	tokensIn(messages: readonly AgentMessage[]): number;
	scale: number;
}

/** Each reply's sizes are worked out when all its results are there, and again if the `settings` for keeping change. */
const knownSizes = new WeakMap<Reply, { tokens: number; saves: number; settings: string }>();

function sizesOf(
	conversation: Conversation,
	{ reply, messages }: Turn,
	keeping: Keeping,
	{ tokensIn }: Ruler,
): { tokens: number; saves: number } {
	const own = messages.filter((each) => each.reply === reply).map(({ message }) => message);
	const shown = reply.calls.flatMap((call) => shownCall(conversation, call) ?? []);
	const keptChars = shown.map((each) =>
		isAlwaysWhole(each, keeping)
			? JSON.stringify(each.args).length + textOf(each.content).length
			: describeCall(each).length,
	);
	const kept = (sum(keptChars) + textOf(reply.message.content).length) / CHARS_PER_TOKEN;
	return { tokens: tokensIn(messages.map(({ message }) => message)), saves: Math.max(0, tokensIn(own) - kept) };
}

function voidableIn(conversation: Conversation, { position, message }: Reply): number {
	const isVoidAlready = position < (foldsIn(conversation).lastChange?.position ?? 0);
	if (isVoidAlready || !bindsReasoning(conversation, message)) return 0;
	const chars = sum(message.content.map((block) => (block.type === "thinking" ? block.thinking.length : 0)));
	// Most providers show only a summary of the reasoning, and some count all of it.
	return Math.max(message.usage?.reasoning ?? 0, chars / CHARS_PER_TOKEN);
}

export function describeTurns(
	conversation: Conversation,
	turns: readonly Turn[],
	keeping: Keeping,
	ruler: Ruler,
): Unfolded[] {
	const { scale } = ruler;
	const settings = JSON.stringify([keeping.exclude, keeping.keepTools, keeping.skills]);
	return turns.map((turn) => {
		const { reply } = turn;
		// A pin can be taken away again, so sizes with one are not kept.
		const hasPin = reply.calls.some((call) => keeping.pinned?.has(call));
		const known = hasPin ? undefined : knownSizes.get(reply);
		const sizes = known?.settings === settings ? known : { ...sizesOf(conversation, turn, keeping, ruler), settings };
		if (!hasPin) knownSizes.set(reply, sizes);
		const gone = sum(reply.calls.map((call) => singleFoldOf(conversation, call)?.tokens ?? 0));
		return {
			tokens: Math.max(0, sizes.tokens - gone) * scale,
			saves: Math.max(0, sizes.saves - gone) * scale,
			voidable: voidableIn(conversation, reply),
			isRecall: reply.calls.some(({ tool }) => tool === RECALL_TOOL),
		};
	});
}
