// What pi-bulk-read alone saved or cost. It is reckoned as pi-lean's saving is, from that package's effects and
// declarations only, so the other packages are taken to be there in both contexts.
import { PACKAGE_BY_TOOL } from "../../session/index.ts";
import { sum } from "../../text/index.ts";
import { hasEditedAndChecked, type TurnState } from "./avoidable-turns.ts";
import type { CacheUse } from "./cache.ts";
import type { ContextState } from "./context.ts";
import type { SavingEffect } from "./rereads.ts";
import { NO_SAVINGS, type SavingsState, savingsAfter, savingsAfterRequest, withEffects } from "./savings.ts";
import type { LedgerStep } from "./step.ts";

const PACKAGE = PACKAGE_BY_TOOL.get("bulk_read");

/** A branch has this from the first prompt that declares anything of pi-bulk-read's. */
export interface BulkReadState {
	savings: SavingsState;
	declaredTokens: number;
	/** The prompt tells the model to send its edits and their check together. */
	promisesOrder: boolean;
}

export interface BulkReadCharge {
	/** What the request would have cost without pi-bulk-read, less what it cost. No saved turn is counted in this. */
	saved: number;
	/**
	 * Set if the reply before sent edits with their check: the cost of resending the context for one more turn. Nobody
	 * knows whether the model would have taken that turn.
	 */
	turnCost?: number;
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
	standing: number,
): { state: BulkReadState; charge: BulkReadCharge } {
	const bulkReadContext = { ...context, prompt: { ...context.prompt, leanTokens: state.declaredTokens } };
	const useWithoutFolds = { ...use, takenOut: 0, isOurMiss: false };
	const { savings, saved } = savingsAfterRequest(state.savings, bulkReadContext, useWithoutFolds, standing);
	const resendingPrice = use.hasCache ? use.prices.cached : use.prices.uncached;
	const turnCost = state.promisesOrder && hasEditedAndChecked(turn) ? use.resent * resendingPrice : undefined;
	return { state: { ...state, savings }, charge: { saved, turnCost } };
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
	// A fold would have taken the avoided reads out too, so only the declarations still make a difference.
	const isFold = step.type === "fold" || (step.type === "compaction" && step.isFoldRecord);
	return { ...state, savings: isFold ? { ...savings, keptOut: -savings.last.leanTokens } : savings };
}
