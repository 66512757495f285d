// Rating: from a prompt's text to how much thinking it needs. This file is the only way into the folder.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { RatedPrompt } from "../rated-prompt.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { RatingOptions } from "./model-classifier/ask-model.ts";
import { type FailureTracker, trackClassifierFailures } from "./model-classifier/failures.ts";

export interface Rater {
	/** Undefined if the user cancels the rating, or if the classifier gives none. */
	rate(prompt: string, options: RatingOptions, ctx: ExtensionContext): Promise<RatedPrompt | undefined>;
	/** The failures of a model classifier. */
	failures: FailureTracker;
}

export function createRater(runtime: Runtime): Rater {
	const failures = trackClassifierFailures();
	return {
		failures,
		async rate(prompt, options, ctx) {
			// The weights and patterns are loaded for the first prompt, and not while pi starts.
			const { ratePrompt } = await import("./rate-prompt.ts");
			return runtime.hasShutDown() ? undefined : ratePrompt(prompt, { ...options, ctx, runtime, failures });
		},
	};
}
