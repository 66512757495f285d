import type { Store } from "../store/store.ts";
import { type TimeBudget, yieldToEventLoop } from "./time-budget.ts";

/**
 * Deleting a row from SQLite's full-text tables only marks its words as deleted. This removes the words that `read`
 * withholds from the disk, as far as time allows. In a large index, that rewrites much of the file.
 */
export async function eraseWithheldWords(store: Store, budget: TimeBudget): Promise<void> {
	for (const _step of store.erasingSteps()) {
		if (budget.isLate()) return;
		await yieldToEventLoop(budget);
	}
}
