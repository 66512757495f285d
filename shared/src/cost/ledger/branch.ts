// Advances a branch's state by one entry, and explains the payment that the entry records. Each field of `Branch` has
// its own file. ledger.ts defines the terms.
import { RECALL_TOOL } from "../../session/index.ts";
import { sum } from "../../text/index.ts";
import { type Payment, standingTokenPrice, totalOf } from "../payment.ts";
import { avoidableTurnOf, NO_TURN, type TurnState, turnAfter } from "./avoidable-turns.ts";
import { type BulkReadState, bulkReadAfter, bulkReadAfterRequest, bulkReadWithEffects } from "./bulk-read-savings.ts";
import { type CacheState, cacheAfter, cacheAfterRequest, emptyCache, explainCacheUse, withChanges } from "./cache.ts";
import { type Cause, type Charge, causesOf, withAvoidableTurn } from "./charge.ts";
import {
	additionsOf,
	type ContextState,
	contextAfter,
	contextAfterRequest,
	emptyContext,
	isDeclared,
	reasoningOf,
	scaleOf,
	sharesOf,
	standingTokens,
	tokensOf,
} from "./context.ts";
import type { EntryTree } from "./entry-tree.ts";
import {
	fetchesShownBy,
	noRereads,
	type RereadState,
	rereadsAfter,
	type SavingEffect,
	takeResult,
	withNothingSeen,
} from "./rereads.ts";
import {
	NO_SAVINGS,
	type SavingsState,
	savedShareOf,
	savingsAfter,
	savingsAfterRequest,
	withEffects,
} from "./savings.ts";
import type { LedgerStep, ReplyStep, StepPosition } from "./step.ts";
import { NO_UNUSED_TOOLS, payForUnusedTools, type UnusedTools, unusedToolsAfter } from "./unused-tools.ts";

export interface Branch {
	context: ContextState;
	cache: CacheState;
	rereads: RereadState;
	savings: SavingsState;
	unusedTools: UnusedTools;
	turn: TurnState;
	bulkRead?: BulkReadState;
}

export interface StepOutcome {
	charge?: Charge;
	effects: SavingEffect[];
}

export const emptyBranch = (tree: EntryTree): Branch => ({
	context: emptyContext(),
	cache: emptyCache(),
	rereads: noRereads(tree),
	savings: NO_SAVINGS,
	unusedTools: NO_UNUSED_TOOLS,
	turn: NO_TURN,
});

/** The charge for a reply's request, and the state just after that request, before the reply's own content. */
function takeRequest(before: Branch, step: ReplyStep, payment: Payment): { branch: Branch; charge: Charge } {
	const { context, cache, rereads, turn } = before;
	const cacheUse = explainCacheUse(cache, step, payment, tokensOf(context.fresh) * scaleOf(context));
	const standing = standingTokens(context, cacheUse.sent);
	const { savings, saved, hasCompacted } = savingsAfterRequest(before.savings, context, cacheUse, standing);
	const tokenPrice = payment.isPriced ? standingTokenPrice(payment, cacheUse.prices) : 0;
	const { unusedTools, cost: unusedToolsCost } = payForUnusedTools(before.unusedTools, step, tokenPrice);
	const bulkRead = before.bulkRead && bulkReadAfterRequest(before.bulkRead, context, turn, cacheUse, standing);
	const causes = causesOf(cacheUse, reasoningOf(step, context), sharesOf(context, standing, cacheUse.resent));
	const charge: Charge = {
		kind: "reply",
		model: step.model,
		payment,
		causes: withAvoidableTurn(causes, avoidableTurnOf(turn, step)),
		saved,
		bulkRead: bulkRead?.charge,
		request: {
			miss: cacheUse.miss,
			isOurMiss: cacheUse.isOurMiss,
			level: cacheUse.level,
			missAvoidedByWarming: cacheUse.missAvoidedByWarming,
			isAfterFold: cache.changes.fold !== undefined,
			isAfterUnfold: before.savings.pending.foldedOut < 0,
			isAfterCompaction: cache.changes.compaction !== undefined,
			isModelChosen: cache.chosen.model === true,
			hasSmartReader: savings.hasFolded || isDeclared(context, RECALL_TOOL),
			isRated: cache.thinking.isRated,
			unusedToolsCost,
		},
	};
	// `sent` is 0 if the provider reported no input tokens. Such a payment says nothing about the context.
	if (cacheUse.sent === 0) return { branch: before, charge: { ...charge, saved: 0, bulkRead: undefined } };
	const branch = {
		context: contextAfterRequest(context, cacheUse.sent, cacheUse.grownBy),
		cache: cacheAfterRequest(cache, step, cacheUse),
		rereads: hasCompacted ? withNothingSeen(rereads) : rereads,
		savings,
		unusedTools,
		turn,
		bulkRead: bulkRead?.state,
	};
	return { branch, charge };
}

/** A payment that is not for a reply has a single cause. If pi recorded no model, the last request's is assumed. */
function chargeForOther({ cache, savings }: Branch, step: LedgerStep, payment: Payment): Charge {
	const caller = step.type === "result" ? step.tool : step.type === "usage" ? step.kind : undefined;
	const kind = caller !== undefined ? "other" : step.type === "warming" ? "warming" : "compaction";
	const amounts = { tokens: totalOf(payment.tokens), cost: totalOf(payment.cost) };
	const cause: Cause =
		kind === "other" ? { group: "other model calls", detail: caller, ...amounts } : { group: kind, ...amounts };
	const model = "model" in step ? step.model : (cache.last?.model ?? "unknown");
	return { kind, model, payment, causes: [cause], saved: amounts.cost * savedShareOf(savings, step, cache.last?.sent) };
}

function takePayment(branch: Branch, step: LedgerStep): { branch: Branch; charge?: Charge } {
	if (!("payment" in step) || !step.payment) return { branch };
	if (step.type === "reply") return takeRequest(branch, step, step.payment);
	return { branch, charge: chargeForOther(branch, step, step.payment) };
}

function findEffects({ rereads, context, savings }: Branch, step: LedgerStep, at: number) {
	if (step.type === "result") return takeResult(rereads, step, { at, context }, savings.hasAvoidedRead);
	return { rereads, effects: step.type === "reply" ? fetchesShownBy(step, rereads) : [] };
}

export function takeStep(before: Branch, step: LedgerStep, place: StepPosition): StepOutcome & { branch: Branch } {
	const { rereads, effects } = findEffects(before, step, place.at);
	const cache = place.leavesFold ? withChanges(before.cache, { leftFold: true }) : before.cache;
	const savings = withEffects(before.savings, effects);
	const bulkRead = before.bulkRead && bulkReadWithEffects(before.bulkRead, effects);
	const { branch: afterPayment, charge } = takePayment({ ...before, cache, rereads, savings, bulkRead }, step);

	const additions = additionsOf(step, before.context);
	const addedTokens = sum(additions.map(([, tokens]) => tokens));
	const context = contextAfter(afterPayment.context, step, additions, place.at);
	const branch = {
		context,
		cache: cacheAfter(afterPayment.cache, step, place),
		rereads: rereadsAfter(afterPayment.rereads, step, place.at),
		savings: savingsAfter(afterPayment.savings, step, addedTokens, afterPayment.context, context),
		unusedTools: unusedToolsAfter(afterPayment.unusedTools, step),
		turn: turnAfter(afterPayment.turn, step),
		bulkRead: bulkReadAfter(afterPayment.bulkRead, step, addedTokens, afterPayment.context, context),
	};
	return { branch, charge, effects };
}
