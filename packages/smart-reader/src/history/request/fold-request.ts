// Before each request: makes a fold if one is due, and sends the record in the place of the folded calls. This runs in
// `context_with_system`, which unlike `turn_end` also precedes a run's first request, and keeps pi's cache warming on.

import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { isCacheCold, noteWindow, pricesOf, windowOf } from "@pi-lean/core/cost/model";
import { type FoldedRequest as FoldedAnswer, type NextPromptSize, savings } from "@pi-lean/core/events";
import { readIsLocal } from "@pi-lean/core/files";
import {
	type AgentMessage,
	type Conversation,
	carriedCalls,
	conversationOf,
	foldEntries,
	foldsIn,
	type Matched,
	matchMessages,
	RECALL_TOOL,
	windowEntries,
} from "@pi-lean/core/session";
import { formatCount, plural, sum } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { PACKAGE_NAME } from "../../state/config.ts";
import { isEarlyFoldingPaused, switchedOn } from "../../state/conversation.ts";
import { asLastAltered, noteAlterations, storeAlterations } from "../calls/shown-calls.ts";
import { carriedRecord } from "../compaction/carried-record.ts";
import { fittedToWindow } from "../compaction/fit-summary.ts";
import { mustSendWholeFirst, noteRequestSent } from "../others/later-hooks.ts";
import { reasonToStandDown, tellOnce } from "../others/stand-down.ts";
import type { Decision } from "../planning/decide-fold.ts";
import { blockFor, type Circumstances, decideFor, type FoldedRequest, requestOf } from "../planning/plan-fold.ts";
import { estimateOfAll, measureRequest, scaleOf } from "../planning/sizes.ts";
import { canRecall, chooseRecallTool } from "../recall/route.ts";
import { foldsForMarked } from "../record/fold-marked.ts";
import { isRecordResult } from "../record/record-turn.ts";
import { mustWaitForRunToEnd } from "../record/void-reasoning.ts";
import { FOLDING, type History } from "../state.ts";
import { foldedTokens, unfoldIfItFits } from "./unfold.ts";

const REASONS: Record<Decision["reason"], string> = {
	full: "as the context has reached its limit",
	cold: "while the cache is cold",
	pays: "as resending them has come to cost more than a cache miss",
};

const requestInPi = (conversation: Conversation, matched: readonly Matched[]): FoldedRequest =>
	requestOf(conversation, matched, carriedRecord(conversation, matched));

/** Predicts the next request from the session, and from what other extensions changed in the last request. */
export function comingRequest({ sessionManager }: ExtensionContext): FoldedRequest {
	const conversation = conversationOf(sessionManager);
	const messages = asLastAltered(conversation, sessionManager.buildSessionProjection().messages);
	return requestInPi(conversation, matchMessages(conversation, messages));
}

/** The folded request, for another package that measures the context. Undefined if nothing has been folded. */
export function describeRequest(ctx: ExtensionContext): FoldedAnswer | undefined {
	if (!foldsIn(conversationOf(ctx.sessionManager)).lastChange) return undefined;
	const { messages } = comingRequest(ctx);
	return { messages, recordResults: messages.filter(isRecordResult) };
}

function circumstancesOf(ctx: ExtensionContext, { pi, settings }: History): Circumstances {
	const conversation = conversationOf(ctx.sessionManager);
	const { config } = settings(ctx);
	const { model } = ctx;
	return {
		config: { ...config, foldEarly: config.foldEarly && !isEarlyFoldingPaused(conversation) },
		skills: pi.getCommands().flatMap(({ source, sourceInfo }) => (source === "skill" ? sourceInfo.path : [])),
		window: windowOf(pi, ctx),
		tiers: (model?.cost?.tiers ?? []).flatMap((tier) =>
			tier.input > (model?.cost.input ?? 0) ? tier.inputTokensAbove : [],
		),
		pricesAt: (tokens) => pricesOf(model, tokens, conversation.replies.at(-1)?.message.usage),
		isPriced: (model?.cost?.input ?? 0) > 0,
		isCacheCold: isCacheCold(conversation, model, Date.now()),
		isLocal: readIsLocal(pi),
	};
}

/** Folds the oldest `count` turns, and returns what to tell the user. Undefined if the fold would save nothing. */
export function fold(
	request: FoldedRequest,
	count: number,
	ctx: ExtensionContext,
	history: History,
): string | undefined {
	const { block, tokensBefore = 0 } = blockFor(request, count, circumstancesOf(ctx, history)) ?? {};
	if (!block) return undefined;
	foldEntries.append(history.pi, block);
	const tokensAfter = Math.max(0, tokensBefore - block.tokens);
	savings.emit(history.pi.events, { package: PACKAGE_NAME, action: "fold", tokensBefore, tokensAfter });
	return `smart-reader: folded ${plural(block.entries.length, "call")} (~${formatCount(block.tokens)} tokens)`;
}

const canChangeRequest = ({ conversation }: FoldedRequest, ctx: ExtensionContext, { pi }: History): boolean =>
	canRecall(pi, conversation) && !mustWaitForRunToEnd(conversation, ctx.model) && !mustSendWholeFirst(pi, conversation);

function decide(request: FoldedRequest, ctx: ExtensionContext, history: History): Decision | undefined {
	const isOn = switchedOn(request.conversation) ?? history.settings(ctx).config.enabled;
	if (!isOn) return undefined;
	const whyNotFold = reasonToStandDown(history.pi, ctx);
	if (whyNotFold) tellOnce(ctx, request.conversation, whyNotFold);
	if (whyNotFold || !canChangeRequest(request, ctx, history)) return undefined;
	return decideFor(request, circumstancesOf(ctx, history));
}

/** For another package: if a fold is due, that package's change to the next request costs no extra cache miss. */
export const isFoldDue = (ctx: ExtensionContext, history: History): boolean =>
	decide(comingRequest(ctx), ctx, history) !== undefined;

/** For another package, which shows what a prompt would cost now. This counts a fold that is due, without making it. */
export function sizeAtNextPrompt(ctx: ExtensionContext, history: History): NextPromptSize {
	const { conversation, matched } = comingRequest(ctx);
	const request = requestInPi(conversation, [...matched, { message: { role: "user", content: "", timestamp: 0 } }]);
	const decision = decide(request, ctx, history);
	const freed = (decision && blockFor(request, decision.turns, circumstancesOf(ctx, history))?.block.tokens) ?? 0;
	return { tokens: Math.max(0, measureRequest(conversation, request.messages) - freed), isFolded: freed > 0 };
}

/** A stage of `foldRequest` may store a change to the folds, and returns whether it did. */
type Stage = (request: FoldedRequest, ctx: ExtensionContext, history: History) => boolean;

/** An earlier release sent its folds as one message. The new layout changes that text, which voids bound reasoning. */
const noteNewLayout: Stage = ({ conversation }, _ctx, { pi }) => {
	const { all, byCall } = foldsIn(conversation);
	const hasOldLayout = all.some(({ block, undoneBy }) => block && !undoneBy) || byCall.size > 0;
	if (!hasOldLayout || foldEntries.allIn(conversation).some(({ data }) => data.version === 3)) return false;
	foldEntries.append(pi, { version: 3, type: "layout" });
	return true;
};

/** Unfolds while `smart_recall` is not active, since the model could not get back what is folded. */
const unfoldWithoutRecall: Stage = ({ conversation, messages }, ctx, history) => {
	const { pi } = history;
	if (canRecall(pi, conversation) || mustWaitForRunToEnd(conversation, ctx.model)) return false;
	const { fits, restored } =
		foldedTokens(conversation) > 0 ? unfoldIfItFits(pi, ctx, messages) : { fits: true, restored: 0 };
	const hasUnfolded = fits && restored > 0;
	if (hasUnfolded)
		tell(ctx, `smart-reader: unfolded ~${formatCount(restored)} tokens, as ${RECALL_TOOL} is not active.`);
	if ((!fits || carriedCalls(conversation).length > 0) && !history.hasWarnedOfNoRecall) {
		history.hasWarnedOfNoRecall = true;
		const problem = `${RECALL_TOOL} is not active, and the conversation is too long to unfold`;
		tell(
			ctx,
			`smart-reader: ${problem}. The model cannot get folded calls back until you activate that tool.`,
			"warning",
		);
	}
	return hasUnfolded;
};

/** Folds the calls that the user has marked, also while automatic folds are off. */
const foldMarked: Stage = (request, ctx, history) => {
	const { conversation, rest } = request;
	const calls = foldsForMarked(conversation, rest);
	if (calls.length === 0 || !canChangeRequest(request, ctx, history)) return false;
	const tokens = sum(calls.map((call) => call.tokens));
	const firstFolded = rest.findIndex(({ call }) => calls.some((each) => each.call === call?.number));
	const tokensFromFirstFold =
		scaleOf(conversation) * (estimateOfAll(rest.slice(firstFolded).map(({ message }) => message)) - tokens);
	// The ledger reads `resent: 0` as a fold on a cold cache, so a warm one stores at least 1.
	const resent = isCacheCold(conversation, ctx.model, Date.now()) ? 0 : Math.max(1, Math.round(tokensFromFirstFold));
	const saved = Math.max(0, tokens);
	foldEntries.append(history.pi, { version: 3, type: "calls", calls, resent });
	savings.emit(history.pi.events, { package: PACKAGE_NAME, action: "fold", tokensBefore: saved, tokensAfter: 0 });
	tell(ctx, `smart-reader: folded ${plural(calls.length, "marked call")} (~${formatCount(saved)} tokens).`);
	return true;
};

const foldIfDue: Stage = (request, ctx, history) => {
	const decision = decide(request, ctx, history);
	const notice = decision && fold(request, decision.turns, ctx, history);
	if (notice) tell(ctx, `${notice}, ${REASONS[decision.reason]}.`);
	return notice !== undefined;
};

/** For pi's `context_with_system` event. */
export function foldRequest(
	messages: AgentMessage[],
	ctx: ExtensionContext,
	history: History,
): { messages: AgentMessage[] } | undefined {
	history.lastRequest = undefined;
	chooseRecallTool(history.pi, ctx);
	const conversation = conversationOf(ctx.sessionManager);
	const matched = matchMessages(conversation, messages);
	const alteredEntries = noteAlterations(conversation, matched);
	let request = requestInPi(conversation, matched);
	try {
		storeAlterations(history.pi, alteredEntries);
		for (const stage of [noteNewLayout, unfoldWithoutRecall, foldMarked, foldIfDue])
			if (stage(request, ctx, history)) request = requestInPi(conversationOf(ctx.sessionManager), matched);
		// The model or the settings can change after the window was first noted.
		if (foldsIn(conversation).lastChange || windowEntries.allIn(conversation).length > 0) noteWindow(history.pi, ctx);
	} catch (error) {
		// The folds that have been made still stand.
		history.failures.report(FOLDING, ctx, error);
	}
	noteRequestSent(conversation);
	history.lastRequest = { calls: request.rest.flatMap(({ call }) => call ?? []), blockEnds: request.blockEnds };
	if (!foldsIn(conversation).lastChange) return undefined;
	return { messages: fittedToWindow(request, windowOf(history.pi, ctx)) };
}
