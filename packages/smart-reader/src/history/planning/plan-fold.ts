// Plans the fold that is due for a request, if any. Nothing here needs a running pi, so `what-if` uses the same code.
import { CHARS_PER_TOKEN, contentTokens, type Prices } from "@pi-lean/core/cost";
import {
	type AgentMessage,
	type Block,
	blocksInForce,
	type Conversation,
	foldsIn,
	type Matched,
	RECALL_TOOL,
} from "@pi-lean/core/session";
import { sum } from "@pi-lean/core/text";
import type { Config } from "../../state/config.ts";
import { callsMarked } from "../calls/marks.ts";
import type { KeepRules } from "../record/entries/choose-whole.ts";
import { type LaidOut, layOut } from "../record/lay-out.ts";
import { makeBlock } from "../record/make-block.ts";
import { type Decision, decideFold, freedBy, missedBy, type Situation } from "./decide-fold.ts";
import { callsReferredTo } from "./referred-to.ts";
import { unexplainedMissShare, withMisses } from "./resending-price.ts";
import { measureRequest, scaleOf } from "./sizes.ts";
import { sizesOfTurns, type Turn, turnsIn } from "./turns.ts";

/** A fold is forced at this share of the size at which pi would compact. */
const COMPACTION_MARGIN = 0.85;
/** Sizes are estimates, so a fold is forced at this share of the size at which a dearer price tier starts. */
const TIER_MARGIN = 0.95;

/** A request with the existing folds applied. */
export interface FoldedRequest extends LaidOut {
	conversation: Conversation;
	matched: readonly Matched[];
	/** The messages that replace the summary of our own compaction. See compaction/carried-record.ts. */
	carried?: AgentMessage[];
	turns: Turn[];
}

/** The facts about the model, the machine and the user's settings that a fold depends on. */
export interface Circumstances {
	config: Config;
	/** The files of pi's skills. */
	skills: readonly string[];
	/** `limit` is where pi compacts, or the window's size if it does not. */
	window: { size: number; limit: number };
	/** The sizes over which the model charges more for a whole request. */
	tiers: readonly number[];
	pricesAt(tokens: number): Prices;
	/** The model's prices are real ones, so a cache that keeps missing costs money. */
	isPriced: boolean;
	isCacheCold: boolean;
	/** The conversation's files are on this machine. */
	isLocal: boolean;
}

export function requestOf(
	conversation: Conversation,
	matched: readonly Matched[],
	carried?: AgentMessage[],
): FoldedRequest {
	const laidOut = layOut(conversation, matched, blocksInForce(conversation), carried);
	return { ...laidOut, conversation, matched, carried, turns: turnsIn(laidOut.rest) };
}

function keepRulesFor(
	conversation: Conversation,
	{ config: { exclude, keepTools }, skills }: Circumstances,
): KeepRules {
	const pinned = new Set(callsMarked(conversation, "pin"));
	return { cwd: conversation.cwd, skills, exclude, keepTools, pinned, referredTo: callsReferredTo(conversation) };
}

/** The size over which a fold is forced. */
function thresholdFor({ config, window: { size, limit }, tiers }: Circumstances): number {
	const doesPiCompact = limit < size;
	return Math.min(
		(size * config.foldAtPercent) / 100,
		doesPiCompact ? limit * COMPACTION_MARGIN : size,
		config.foldAtTokens ?? size,
		...(config.foldEarly ? tiers.map((above) => above * TIER_MARGIN) : []),
	);
}

function recallsPerFold(conversation: Conversation): number {
	const folds = foldsIn(conversation).all.length;
	return folds > 0 ? conversation.calls.filter(({ tool }) => tool === RECALL_TOOL).length / folds : 0;
}

function situationOf({ conversation, messages, turns }: FoldedRequest, circumstances: Circumstances): Situation {
	const { config, window, pricesAt, isPriced, isCacheCold } = circumstances;
	const scale = scaleOf(conversation);
	const last = turns.at(-1);
	const sizes = sizesOfTurns(conversation, turns, keepRulesFor(conversation, circumstances), scale);
	const missShare = isPriced ? unexplainedMissShare(conversation) : 0;
	return {
		turns: sizes,
		repliesSoFar: conversation.replies.length,
		tokens: measureRequest(conversation, messages),
		newTokens: sizes.at(-1)?.tokens ?? 0,
		// If the last reply made no call, a message after it is no tool result, and counts as a prompt.
		isNewPrompt: last?.reply.calls.length === 0 && last.messages.length > 1,
		pricesAt: (tokens) => withMisses(pricesAt(tokens), missShare),
		isCacheCold,
		recallsPerFold: recallsPerFold(conversation),
		threshold: thresholdFor(circumstances),
		limit: window.limit,
		foldsEarly: config.foldEarly,
	};
}

export const decideFor = (request: FoldedRequest, circumstances: Circumstances): Decision | undefined =>
	decideFold(situationOf(request, circumstances));

/** The block that folds the oldest `count` turns, and those turns' size. Undefined if nothing would be saved. */
export function blockFor(request: FoldedRequest, count: number, circumstances: Circumstances) {
	const { conversation, turns } = request;
	const replies = turns.slice(0, count).map(({ reply }) => reply);
	const draft = makeBlock(conversation, replies, keepRulesFor(conversation, circumstances), circumstances.isLocal);
	if (!draft) return undefined;
	const situation = situationOf(request, circumstances);
	const sizes = situation.turns.slice(0, count);
	const resultTokensOf = (calls: readonly number[] = []) =>
		sum(calls.map((call) => contentTokens(conversation.calls[call - 1]?.result?.message.content)));
	// The previous block's held calls (see `Block.held`) stop being sent whole, unless the new block holds them too.
	const heldBefore = blocksInForce(conversation).at(-1)?.held;
	const releasedTokens = resultTokensOf(heldBefore?.filter((call) => !draft.held?.includes(call)));
	const wholeCalls = draft.entries.flatMap(({ call, isWhole }) => (isWhole ? call : []));
	const overhead = scaleOf(conversation) * (draft.closing.length / CHARS_PER_TOKEN - releasedTokens);
	if (sum(sizes.map(({ saves }) => saves)) <= overhead) return undefined;
	const block: Block = {
		...draft,
		wholeChars: Math.round(
			CHARS_PER_TOKEN * (resultTokensOf(wholeCalls) + resultTokensOf(draft.held) - resultTokensOf(heldBefore)),
		),
		tokens: Math.round(freedBy(situation.turns, count) - overhead),
		resent: circumstances.isCacheCold ? 0 : Math.max(1, Math.round(missedBy(situation, count))),
	};
	return { block, tokensBefore: Math.round(sum(sizes.map(({ tokens, reasoning }) => tokens + reasoning))) };
}
