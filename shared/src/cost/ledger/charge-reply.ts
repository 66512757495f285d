// Explains the payment for a reply, from what its branch has been through since the request before.

import type { NotedWindow } from "../../session/index.ts";
import { sum } from "../../text/index.ts";
import { type Payment, pricesIn, sentOf } from "../payment.ts";
import { costOfMiss } from "../price-of-change.ts";
import { type Branch, nothingPending } from "./branch.ts";
import { findMiss, LONG_CACHE_MS, SHORT_CACHE_MS } from "./cache-miss.ts";
import type { Charge } from "./charge.ts";
import { sharesOf, standingTokens } from "./context-parts.ts";
import { RECALL_TOOL } from "./ours.ts";
import { compareWithPlainPi, type Difference } from "./plain-pi.ts";
import { causesOf, type Request } from "./request.ts";
import { nothingSeen } from "./rereads.ts";
import type { ReplyStep } from "./step.ts";

/** Estimates go by characters, and are far too low on listings and on CJK. The provider's counts correct them. */
const [MIN_SCALE, MAX_SCALE] = [0.5, 4];
/** The first release did not note the window. These are pi's defaults in one of 200,000 tokens. */
const USUAL_WINDOW: NotedWindow = { version: 1, compactsAt: 200_000 - 16_384, keeps: 20_000, tiers: [] };

/** The first small turns are mostly the provider's framing, so they are weighed against this many exact tokens. */
const STEADYING_TOKENS = 1000;

export const scaleOf = ({ growth: { counted, estimated } }: Branch): number =>
	Math.min(MAX_SCALE, Math.max(MIN_SCALE, (counted + STEADYING_TOKENS) / (estimated + STEADYING_TOKENS)));

const freshEstimate = ({ pending }: Branch): number => sum([...pending.fresh.values()]);

/** Where the provider does not count reasoning, it is the output that the reply's text and calls do not account for. */
export function reasoningOf({ payment, thinking, prose, calls }: ReplyStep, branch: Branch): number {
	if (!payment || payment.reasoning || thinking === undefined) return payment?.reasoning ?? 0;
	const visible = scaleOf(branch) * (prose + sum(calls.map(({ tokens }) => tokens)));
	return Math.min(payment.tokens.output, Math.max(thinking, payment.tokens.output - visible));
}

/** The tokens that are sent for the first time. After a fold or a compaction, the request's growth does not tell. */
function freshTokens(branch: Branch, { tokens }: Payment): number {
	const { last, pending } = branch;
	const uncached = tokens.input + tokens.cacheWrite;
	if (!last) return uncached;
	const isRewritten = pending.changes.fold || pending.changes.compaction;
	const grown = isRewritten ? freshEstimate(branch) * scaleOf(branch) : sentOf(tokens) - last.sent;
	return Math.min(uncached, Math.max(0, grown));
}

function requestOf(branch: Branch, step: ReplyStep, payment: Payment): Request {
	const { last, pending, caches } = branch;
	const { tokens } = payment;
	if (tokens.cacheRead + tokens.cacheWrite > 0)
		caches.set(step.model, { lastsAnHour: payment.writesForAnHour || (caches.get(step.model)?.lastsAnHour ?? false) });
	const changes = {
		...pending.changes,
		model: last?.model !== step.model,
		level: last?.level !== (step.level ?? branch.level),
	};
	// Some providers report no writes, so a full miss on a new model looks like no cache. The model before it tells.
	const cache = caches.get(step.model) ?? (changes.model ? caches.get(last?.model ?? "") : undefined);
	const resent = sentOf(tokens) - freshTokens(branch, payment);
	const idleMs = Math.max(0, step.startedAt - (last?.cacheUsedAt ?? step.startedAt));
	const hasCache = cache !== undefined;
	const use = { resent, cached: tokens.cacheRead, hasCache, lastsAnHour: cache?.lastsAnHour ?? false, idleMs };
	return {
		payment,
		prices: pricesIn(payment, branch.prices.get(step.model)),
		resent,
		standing: standingTokens(branch.context, sentOf(tokens)),
		reasoning: reasoningOf(step, branch),
		hasCache,
		miss: findMiss(use, changes),
	};
}

/** What plain pi would newly send, less `fresh`, which is what is really sent for the first time. */
export function freshDifference(branch: Branch, fresh = freshEstimate(branch) * scaleOf(branch)): number {
	const { pending, context, last } = branch;
	const counted = fresh / Math.max(1, freshEstimate(branch));
	// A read was credited at an estimate. Once it has been made after all, none of that may be left over.
	const leftOver = Math.max(0, pending.settled.credited - pending.settled.read * counted);
	const declared = context.standing.ours - (last?.declarations ?? 0);
	return pending.avoided - pending.extra * counted - leftOver - declared;
}

export function windowIn({ window, hasFolded, hasAvoidedRead, largestRequest }: Branch): NotedWindow {
	const mayBeUsual = (hasFolded || hasAvoidedRead) && largestRequest <= USUAL_WINDOW.compactsAt;
	return window ?? (mayBeUsual ? USUAL_WINDOW : { ...USUAL_WINDOW, compactsAt: Number.POSITIVE_INFINITY });
}

function differenceOf(branch: Branch, { payment, resent, miss }: Request): Difference {
	const { last, pending, reply, keptOut } = branch;
	const { changes, startsAfresh } = pending;
	const isShrunkByUs = !startsAfresh && (changes.fold || changes.compaction);
	const wasOnlyFetching = reply.calls.length > 0 && pending.extraCalls === reply.calls.length && !pending.hasWords;
	const isOurMiss =
		miss?.reason === "fold" ||
		(miss?.reason === "compaction" && !startsAfresh) ||
		(miss?.reason === "level" && pending.isLevelOurs);
	return {
		resent: keptOut + (last && isShrunkByUs ? last.sent - resent : 0),
		fresh: freshDifference(branch, sentOf(payment.tokens) - resent),
		isOurMiss,
		wastedOutput: wasOnlyFetching ? last?.outputCost : undefined,
		window: windowIn(branch),
		summarisedShare: branch.forSummary.handed / Math.max(1, branch.forSummary.all),
	};
}

function missAvoidedByWarming({ last, caches }: Branch, step: ReplyStep, { payment, prices }: Request): number {
	const lifetime = caches.get(step.model)?.lastsAnHour ? LONG_CACHE_MS : SHORT_CACHE_MS;
	const wasKeptWarm = last && last.cacheUsedAt > last.startedAt && step.startedAt - last.startedAt > lifetime;
	return wasKeptWarm ? costOfMiss(payment.tokens.cacheRead, prices) : 0;
}

/** Moves the branch on to just after the request. The reply's own content is not in it yet. */
export function chargeReply(branch: Branch, step: ReplyStep, payment: Payment): Charge {
	const { context, pending, last, growth } = branch;
	const request = requestOf(branch, step, payment);
	const difference = differenceOf(branch, request);
	const { saved, keptOut, hasCompacted } = compareWithPlainPi(request, difference);
	const [sent, level] = [sentOf(payment.tokens), step.level ?? branch.level];
	const charge: Charge = {
		kind: "reply",
		model: step.model,
		payment,
		causes: causesOf(request, sharesOf(context, pending.fresh, request.standing, request.resent)),
		saved: sent > 0 ? saved : 0,
		request: {
			miss: request.miss,
			isAfterFold: pending.changes.fold !== undefined,
			isAfterUnfold: pending.foldedOut < 0,
			isModelChosen: pending.isModelChosen,
			isAfterCompaction: pending.changes.compaction ?? false,
			canFold: branch.hasFolded || (context.tools.get(RECALL_TOOL)?.tokens ?? 0) > 0,
			level,
			isRated: branch.isRated,
			isOurMiss: difference.isOurMiss,
			missAvoidedByWarming: missAvoidedByWarming(branch, step, request),
		},
	};
	// Without the size of its request, a payment says nothing about the context.
	if (sent === 0) return charge;

	if (last?.model === step.model && sent >= last.sent && Object.keys(pending.changes).length === 0) {
		growth.counted += sent - last.sent;
		growth.estimated += freshEstimate(branch);
	}
	if (hasCompacted) {
		branch.hasPlainCompacted = true;
		branch.seen = nothingSeen();
	}
	const { model, startedAt } = step;
	const declarations = context.standing.ours;
	branch.last = {
		model,
		level,
		sent,
		outputCost: payment.cost.output,
		startedAt,
		cacheUsedAt: startedAt,
		declarations,
	};
	branch.prices.set(model, request.prices);
	branch.keptOut = keptOut;
	branch.largestRequest = Math.max(branch.largestRequest, sent);
	branch.pending = nothingPending();
	return charge;
}
