// What happens for each prompt: it is rated, and then its thinking level is decided.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { decideLevel, doesChangeKeepCache, hasDecisions } from "./deciding/index.ts";
import type { Rater } from "./rating/index.ts";
import { showFirstUseNotice } from "./runtime/first-use-notice.ts";
import type { Runtime } from "./runtime/runtime.ts";

export async function handlePrompt(
	prompt: string,
	ctx: ExtensionContext,
	runtime: Runtime,
	rater: Rater,
): Promise<void> {
	const { whyInactive, config } = runtime.refresh(ctx);
	if (whyInactive) return;
	// A marker file stops the notice from repeating. If the file cannot be written, this check still limits the notice
	// to a conversation's first prompt, before which there is neither a decision nor a failure of the classifier.
	const isFirstPrompt = !hasDecisions(ctx) && rater.failures.describe(config.classifier).length === 0;
	if (isFirstPrompt) showFirstUseNotice(ctx);
	// The level can be raised later in the run only if a change keeps the prompt cache.
	const canStepUp = await doesChangeKeepCache(runtime.pi, ctx);
	if (runtime.hasShutDown()) return;
	const rated = await rater.rate(prompt, { config, canStepUp }, ctx);
	if (rated && !runtime.hasShutDown()) await decideLevel(rated, ctx, runtime);
}
