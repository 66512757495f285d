import type { Store } from "../store/store.ts";
import { type Effort, yieldToEventLoop } from "./time-budget.ts";

/**
 * When a file leaves SQLite's full-text tables, its words are only marked as gone. For the words that `read` withholds,
 * this takes them off the disk, as far as the time allows. In a large index that means rewriting much of it.
 */
export async function eraseWithheldWords(store: Store, effort: Effort): Promise<void> {
	for (const _step of store.erasingSteps()) {
		if (effort.isLate()) return;
		await yieldToEventLoop(effort);
	}
}
