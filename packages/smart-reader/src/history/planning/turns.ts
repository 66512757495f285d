// The replies that are not folded yet, and what folding each would take out.

import { CHARS_PER_TOKEN, contentTokens } from "@pi-lean/core/cost";
import {
	bindsReasoning,
	type Conversation,
	foldsIn,
	hasFailed,
	type Matched,
	RECALL_TOOL,
	type Reply,
	singleFoldOf,
} from "@pi-lean/core/session";
import { sum } from "@pi-lean/core/text";
import { shownAmong } from "../calls/shown-calls.ts";
import { isAlwaysWhole, type KeepRules } from "../record/entries/choose-whole.ts";
import { describeCall } from "../record/entries/describe-call.ts";
import type { TurnSizes } from "./decide-fold.ts";
import { estimateOfAll, reasoningOf } from "./sizes.ts";

/** A reply as a request holds it, with its results and whatever else stands before the next reply. */
export interface Turn {
	reply: Reply;
	messages: Matched[];
}

/** The turns in the unfolded part of a request. A failed reply is not sent, so it starts no turn. */
export function turnsIn(unfoldedPart: readonly Matched[]): Turn[] {
	const turns: Turn[] = [];
	for (const matched of unfoldedPart) {
		const { message, reply } = matched;
		if (message.role === "assistant" && reply && !hasFailed(message)) turns.push({ reply, messages: [] });
		turns.at(-1)?.messages.push(matched);
	}
	return turns;
}

/** The estimated tokens that folding each call of a reply would save, cached until `rulesKey` changes. */
const knownSavings = new WeakMap<Reply, { rulesKey: string; byCall: Map<number, number> }>();

function estimatedSaving(conversation: Conversation, reply: Reply, keepRules: KeepRules, rulesKey: string): number {
	let known = knownSavings.get(reply);
	if (known?.rulesKey !== rulesKey) {
		// Pins are not part of `rulesKey`, so they are left out here and applied below.
		const foldable = shownAmong(conversation, reply.calls).filter(
			(shown) => !isAlwaysWhole(shown, { ...keepRules, pinned: new Set() }),
		);
		const savings = foldable.map((shown): [number, number] => {
			const freedChars = JSON.stringify(shown.args).length - describeCall(shown, conversation.cwd).length;
			return [shown.call.number, contentTokens(shown.content) + freedChars / CHARS_PER_TOKEN];
		});
		known = { rulesKey, byCall: new Map(savings) };
		knownSavings.set(reply, known);
	}
	const { byCall } = known;
	const toFold = reply.calls.filter(
		(call) => !keepRules.pinned.has(call) && !keepRules.referredTo.has(call) && !singleFoldOf(conversation, call),
	);
	return Math.max(0, sum(toFold.map(({ number }) => byCall.get(number) ?? 0)));
}

export function sizesOfTurns(
	conversation: Conversation,
	turns: readonly Turn[],
	keepRules: KeepRules,
	scale: number,
): TurnSizes[] {
	const rulesKey = JSON.stringify([keepRules.exclude, keepRules.keepTools, keepRules.skills]);
	const lastFoldOrUnfoldAt = foldsIn(conversation).lastChange?.position ?? 0;
	return turns.map(({ reply, messages }) => {
		const isBound = bindsReasoning(conversation, reply.message) === true;
		const isReasoningLost = isBound && reply.position < lastFoldOrUnfoldAt;
		const foldedAlready = sum(reply.calls.map((call) => singleFoldOf(conversation, call)?.tokens ?? 0));
		return {
			tokens: scale * Math.max(0, estimateOfAll(messages.map(({ message }) => message)) - foldedAlready),
			saves: scale * estimatedSaving(conversation, reply, keepRules, rulesKey),
			reasoning: isReasoningLost ? 0 : reasoningOf(reply, scale),
			isReasoningBound: isBound,
			isRecall: reply.calls.some(({ tool }) => tool === RECALL_TOOL),
		};
	});
}
