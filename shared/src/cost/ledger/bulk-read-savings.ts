// What pi-bulk-read alone saved or cost. This runs savings.ts a second time with only that package's effects and tool
// declarations, so the comparison is with a pi that still has the other packages.
import { PACKAGE_BY_TOOL } from "../../session/index.ts";
import { sum } from "../../text/index.ts";
import { hasEditedAndChecked, type TurnState } from "./avoidable-turns.ts";
import type { CacheUse } from "./cache.ts";
import type { ContextState } from "./context.ts";
import type { SavingEffect } from "./rereads.ts";
import { NO_SAVINGS, type SavingsState, savingsAfter, savingsAfterRequest, withEffects } from "./savings.ts";
import type { LedgerStep } from "./step.ts";

const PACKAGE = PACKAGE_BY_TOOL.get("bulk_read");

/** Absent until a system message declares `bulk_read` or holds pi-bulk-read's guideline. */
export interface BulkReadState {
	savings: SavingsState;
	declaredTokens: number;
	/** The prompt says that calls run in order, so the model may send edits and a check command in one reply. */
	promisesOrder: boolean;
}

export interface BulkReadCharge {
	/** What the request would have cost without pi-bulk-read, less what it cost. No saved turn is counted in this. */
	saved: number;
	/**
	 * Set if the previous reply sent edits and a check command together: the cost of resending the context for a separate
	 * turn. It is kept apart from `saved`, since the model might not have taken that turn.
	 */
	avoidedTurnCost?: number;
}

export function bulkReadWithEffects(state: BulkReadState, effects: readonly SavingEffect[]): BulkReadState {
	const ofBulkRead = effects.filter(({ source }) => source.package === PACKAGE);
	return ofBulkRead.length > 0 ? { ...state, savings: withEffects(state.savings, ofBulkRead) } : state;
}

export function bulkReadAfterRequest(
	state: BulkReadState,
	context: ContextState,
	turn: TurnState,
	use: CacheUse,
	standingTokens: number,
): { state: BulkReadState; charge: BulkReadCharge } {
	const bulkReadContext = { ...context, prompt: { ...context.prompt, leanTokens: state.declaredTokens } };
	const useWithoutFolds = { ...use, takenOut: 0, isOurMiss: false };
	const { savings, saved } = savingsAfterRequest(state.savings, bulkReadContext, useWithoutFolds, standingTokens);
	const resendingPrice = use.hasCache ? use.prices.cached : use.prices.uncached;
	const avoidedTurnCost = state.promisesOrder && hasEditedAndChecked(turn) ? use.resent * resendingPrice : undefined;
	return { state: { ...state, savings }, charge: { saved, avoidedTurnCost } };
}

/** The arguments after `step` are those of `savingsAfter`. */
export function bulkReadAfter(
	state: BulkReadState | undefined,
	step: LedgerStep,
	added: number,
	before: ContextState,
	after: ContextState,
): BulkReadState | undefined {
	if (step.type === "system") {
		const pieces = [...after.prompt.pieces.values()];
		const declaredTokens = sum(pieces.map(({ bulkReadTokens = 0 }) => bulkReadTokens));
		const promisesOrder = pieces.some((piece) => piece.promisesOrder);
		if (!state && declaredTokens === 0) return undefined;
		return { savings: state?.savings ?? NO_SAVINGS, declaredTokens, promisesOrder };
	}
	if (!state) return undefined;
	const savings = savingsAfter(state.savings, step, added, before, after);
	// Without pi-bulk-read, a fold would have removed the full reads too. Only the declarations then still differ.
	// They make the real request the larger one, so `keptOut` is negative.
	const isFold = step.type === "fold" || (step.type === "compaction" && step.isFoldRecord);
	return { ...state, savings: isFold ? { ...savings, keptOut: -savings.last.leanTokens } : savings };
}
