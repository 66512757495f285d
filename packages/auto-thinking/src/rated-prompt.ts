import type { Rating } from "./levels.ts";
import type { WorkKind } from "./work-kinds.ts";

/** What `rating/` finds out about a prompt, and `deciding/` turns into a thinking level. */
export interface RatedPrompt {
	rating: Rating;
	/** Set for an "approval": a prompt such as "yes" that accepts the last reply's proposal. It rates that reply. */
	approved?: Rating;
	/** The kind of work in the prompt, or in the reply that it approves. The built-in classifier always finds it. */
	kind: WorkKind;
	/** The prompt looks like an approval, but might be a risk or a fault. */
	isDoubtfulApproval?: boolean;
	/** `asked` is for "think hard", and `unsolved` for "it still fails". Either sets a minimum level. */
	signal?: "asked" | "unsolved";
	/** The classifier that gave the rating, which need not be the configured one. */
	classifier: string;
	/** How long the rating took. */
	ms: number;
}
