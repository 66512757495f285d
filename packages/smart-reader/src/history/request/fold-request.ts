// Before each request: fold if it is time, and send the record in the place of what is folded.
// This hook, unlike `turn_end`, can act before a run's first request, and leaves pi's cache warming alone.

import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { cacheRulesFor } from "@pi-lean/core/cost";
import { isCacheCold, noteWindow, pricesOf, windowOf } from "@pi-lean/core/cost/model";
import { type FoldedRequest, savings } from "@pi-lean/core/events";
import { readIsLocal } from "@pi-lean/core/files";
import {
	type AgentMessage,
	type Block,
	blocksInForce,
	type Conversation,
	conversationOf,
	foldEntries,
	foldsIn,
	type Matched,
	matchMessages,
	perConversation,
	windows,
} from "@pi-lean/core/session";
import { formatCount, plural, sum } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { PACKAGE_NAME, RECALL_TOOL } from "../../state/config.ts";
import { isEarlyFoldingPaused, switchedOn } from "../../state/conversation.ts";
import { FOLDING, type Runtime } from "../../state/runtime.ts";
import { asLastAltered, noteAlterations, recordAlterations } from "../calls/shown-calls.ts";
import { type Decision, decideFold, thresholdFor } from "../planning/decide-fold.ts";
import { describeTurns, keepingFor, type Turn, turnsIn } from "../planning/survey.ts";
import { measureRequest, tokensIn } from "../planning/window.ts";
import { applyFolds, type Folded, isRecordMessage, splitAtRecord, withRecord } from "../record/apply-folds.ts";
import { foldsForMarked } from "../record/fold-marked.ts";
import { makeBlock } from "../record/make-block.ts";
import { mustWaitForRunToEnd } from "../record/void-reasoning.ts";
import { knownStart, rememberStart, type Start } from "./known-start.ts";
import { foldedTokens, unfoldIfItFits } from "./unfold.ts";

const REASONS: Record<Decision["reason"], string> = {
	full: "as the window is filling",
	cold: "while the cache is cold",
	pays: "as resending them has come to cost more than a cache miss",
};

/** A request as the folds so far leave it. */
export interface Request {
	conversation: Conversation;
	matched: Matched[];
	blocks: Block[];
	folded: Folded;
	messages: AgentMessage[];
	/** The part of it that is not folded. */
	turns: Turn[];
}

function requestOf(conversation: Conversation, matched: Matched[], start?: Start): Request {
	const blocks = blocksInForce(conversation);
	const folded = start
		? withRecord(start.record, start.system, matched.slice(start.matched.length))
		: splitAtRecord(conversation, matched, blocks);
	return {
		conversation,
		matched,
		blocks,
		folded,
		messages: applyFolds(conversation, folded),
		turns: turnsIn(folded.rest),
	};
}

/** Only what follows a known start has to be matched. */
function matchRequest(conversation: Conversation, messages: readonly AgentMessage[]) {
	const start = knownStart(conversation, messages);
	const afterStart = matchMessages(conversation, messages.slice(start?.matched.length), start?.end);
	return { start, afterStart, matched: (start?.matched ?? []).concat(afterStart) };
}

/** The next request, as far as the session and the last request tell it. */
export function comingRequest({ sessionManager }: ExtensionContext): Request {
	const conversation = conversationOf(sessionManager);
	const messages = asLastAltered(conversation, sessionManager.buildSessionProjection().messages);
	const { start, matched } = matchRequest(conversation, messages);
	return requestOf(conversation, matched, start);
}

/** For another package that measures the context. Nothing while no fold changes it. */
export function describeRequest(ctx: ExtensionContext): FoldedRequest | undefined {
	if (!foldsIn(conversationOf(ctx.sessionManager)).lastChange) return undefined;
	const { messages } = comingRequest(ctx);
	return { messages, record: messages.find(isRecordMessage) };
}

/** Anthropic looks only 20 blocks back for a cached start, so there a fold puts the whole record out of the cache. */
function alsoResentBy({ messages, turns }: Request, ctx: ExtensionContext): number {
	const losesRecord = cacheRulesFor(ctx.model?.id ?? "").matchesAt === "markers";
	const before = messages.slice(0, messages.length - sum(turns.map((turn) => turn.messages.length)));
	return losesRecord ? tokensIn(before.filter(({ role }) => role !== "system")) : 0;
}

/** Folds the oldest `count` turns, and returns what to tell the user. Nothing if that would take nothing out. */
export function fold(request: Request, count: number, ctx: ExtensionContext, runtime: Runtime): string | undefined {
	const { pi } = runtime;
	const { conversation, matched, blocks, messages, turns } = request;
	const replies = turns.slice(0, count).map(({ reply }) => reply);
	const made = makeBlock(conversation, replies, keepingFor(pi, ctx, runtime.settings(ctx).config), readIsLocal(pi));
	if (!made) return undefined;
	const after = applyFolds(
		conversation,
		splitAtRecord(conversation, matched, [...blocks, { ...made, tokens: 0, resent: 0 }]),
	);
	const { scale } = measureRequest(conversation, messages);
	const tokens = Math.round(scale * (tokensIn(messages) - tokensIn(after)));
	if (tokens <= 0) return undefined;
	const sizeOf = (some: Turn[]) =>
		scale * tokensIn(some.flatMap((turn) => turn.messages.map(({ message }) => message)));
	const resent = isCacheCold(conversation, ctx.model, Date.now())
		? 0
		: Math.round(scale * alsoResentBy(request, ctx) + sizeOf(turns) - tokens);
	foldEntries.append(pi, { ...made, tokens, resent });
	const tokensBefore = Math.round(sizeOf(turns.slice(0, count)));
	savings.emit(pi.events, {
		package: PACKAGE_NAME,
		action: "fold",
		tokensBefore,
		tokensAfter: Math.max(0, tokensBefore - tokens),
	});
	return `smart-reader: folded ${plural(made.entries.length, "call")} (~${formatCount(tokens)} tokens)`;
}

/** Folds the calls that the user has marked, also while automatic folds are off. Returns what to tell the user. */
function foldMarked({ conversation, folded, messages }: Request, ctx: ExtensionContext, { pi }: Runtime) {
	const calls = foldsForMarked(conversation, folded.rest);
	if (calls.length === 0 || !pi.getActiveTools().includes(RECALL_TOOL) || mustWaitForRunToEnd(conversation, ctx.model))
		return undefined;
	const tokens = sum(calls.map((call) => call.tokens));
	const first = folded.rest.findIndex(({ call }) => calls.some((each) => each.call === call?.number));
	const after = tokensIn(folded.rest.slice(first).map(({ message }) => message)) - tokens;
	const { scale } = measureRequest(conversation, messages);
	const resent = isCacheCold(conversation, ctx.model, Date.now()) ? 0 : Math.max(1, Math.round(scale * after));
	foldEntries.append(pi, { version: 2, type: "calls", calls, resent });
	savings.emit(pi.events, { package: PACKAGE_NAME, action: "fold", tokensBefore: Math.max(0, tokens), tokensAfter: 0 });
	return `smart-reader: folded ${plural(calls.length, "marked call")} (~${formatCount(Math.max(0, tokens))} tokens).`;
}

/** Without `smart_recall` the model could not get back what is folded. Returns whether the folds were ended. */
function unfoldWithoutRecall({ conversation, messages }: Request, ctx: ExtensionContext, runtime: Runtime): boolean {
	const { pi } = runtime;
	if (pi.getActiveTools().includes(RECALL_TOOL) || foldedTokens(conversation) === 0) return false;
	if (mustWaitForRunToEnd(conversation, ctx.model)) return false;
	const { fits, restored } = unfoldIfItFits(pi, ctx, messages);
	if (fits) tell(ctx, `smart-reader: unfolded ~${formatCount(restored)} tokens, as ${RECALL_TOOL} is not active.`);
	else if (!runtime.hasWarnedOfNoRecall) {
		runtime.hasWarnedOfNoRecall = true;
		const problem = `${RECALL_TOOL} is not active, and the conversation is too long to unfold`;
		tell(
			ctx,
			`smart-reader: ${problem}. The model cannot get folded calls back until you activate that tool.`,
			"warning",
		);
	}
	return fits;
}

const recallCountOf = perConversation(() => ({ callsRead: 0, recalls: 0 }));

function recallsPerFold(conversation: Conversation): number {
	const count = recallCountOf(conversation);
	count.recalls += conversation.calls.slice(count.callsRead).filter(({ tool }) => tool === RECALL_TOOL).length;
	count.callsRead = conversation.calls.length;
	const folds = foldsIn(conversation).all.length;
	return folds > 0 ? count.recalls / folds : 0;
}

function decide(request: Request, ctx: ExtensionContext, runtime: Runtime): Decision | undefined {
	const { pi } = runtime;
	const { conversation, messages, turns } = request;
	const { config } = runtime.settings(ctx);
	const isOn = (switchedOn(conversation) ?? config.enabled) && pi.getActiveTools().includes(RECALL_TOOL);
	if (!isOn || mustWaitForRunToEnd(conversation, ctx.model)) return undefined;
	const { tokens, scale } = measureRequest(conversation, messages);
	const { size, limit } = windowOf(pi, ctx);
	return decideFold({
		replies: describeTurns(conversation, turns, keepingFor(pi, ctx, config), { tokensIn, scale }),
		repliesSoFar: conversation.replies.length,
		tokens,
		alsoResent: scale * alsoResentBy(request, ctx),
		pricesAt: (requestTokens) => pricesOf(ctx.model, requestTokens, conversation.replies.at(-1)?.message.usage),
		isCacheCold: isCacheCold(conversation, ctx.model, Date.now()),
		recallsPerFold: recallsPerFold(conversation),
		threshold: thresholdFor(config.foldAtPercent, size, limit),
		limit,
		foldsEarly: config.foldEarly && !isEarlyFoldingPaused(conversation),
	});
}

/** For another package, whose change to the next request costs no cache miss of its own if a fold comes with it. */
export const isFoldDue = (ctx: ExtensionContext, runtime: Runtime): boolean =>
	decide(comingRequest(ctx), ctx, runtime) !== undefined;

/** For pi's `context_with_system` event. */
export function foldRequest(
	messages: AgentMessage[],
	ctx: ExtensionContext,
	runtime: Runtime,
): { messages: AgentMessage[] } | undefined {
	const conversation = conversationOf(ctx.sessionManager);
	const { start, afterStart, matched } = matchRequest(conversation, messages);
	const alteredEntries = noteAlterations(conversation, afterStart, start?.end);
	let request = requestOf(conversation, matched, start);
	try {
		recordAlterations(runtime.pi, alteredEntries);
		if (unfoldWithoutRecall(request, ctx, runtime)) request = requestOf(conversationOf(ctx.sessionManager), matched);
		const onMarked = foldMarked(request, ctx, runtime);
		if (onMarked) {
			request = requestOf(conversationOf(ctx.sessionManager), matched, start);
			tell(ctx, onMarked);
		}
		const decision = decide(request, ctx, runtime);
		const notice = decision && fold(request, decision.replies, ctx, runtime);
		if (notice) {
			request = requestOf(conversationOf(ctx.sessionManager), matched);
			tell(ctx, `${notice}, ${REASONS[decision.reason]}.`);
		}
		// The model or the settings can change after it was first noted.
		if (foldsIn(conversation).lastChange || windows.allIn(conversation).length > 0) noteWindow(runtime.pi, ctx);
	} catch (error) {
		// The folds that have been made still stand.
		runtime.failures.report(FOLDING, ctx, error);
	}
	if (request.folded.record !== start?.record) rememberStart(conversation, matched, request.folded);
	return foldsIn(conversation).lastChange && { messages: request.messages };
}
