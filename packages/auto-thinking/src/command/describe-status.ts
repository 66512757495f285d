// The text of `/auto-thinking status`.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { describeAnswers } from "@pi-lean/core/settings";
import { describeLatestRating, describeLevel, describePriceOfChange } from "../deciding/index.ts";
import { describeHistory } from "../history/index.ts";
import type { Rater } from "../rating/index.ts";
import { dataFolder, type Runtime } from "../runtime/runtime.ts";
import { CONFIG } from "../settings/config.ts";

export async function describeStatus(ctx: ExtensionContext, runtime: Runtime, rater: Rater): Promise<string> {
	const activity = runtime.refresh(ctx);
	const { whyInactive, config, allowed, problems } = activity;
	const level = describeLevel(ctx, runtime.pi.getThinkingLevel(), whyInactive);
	const latestRating = describeLatestRating(ctx);
	// Both start now, because `ctx` throws once the session has ended, which can happen during a wait.
	const [price, history] = await Promise.all([describePriceOfChange(runtime.pi, ctx), describeHistory()]);
	return [
		...level,
		...rater.failures.describe(config.classifier),
		...problems.map((problem) => `Config: ${problem}`),
		"",
		...history,
		"",
		...latestRating,
		`Classifier: ${config.classifier ?? "none"}`,
		`Bounds: ${config.minLevel} to ${config.maxLevel}. Within them, this model has: ${allowed.join(", ") || "none of them"}`,
		...(whyInactive ? [] : [`A change now: ${price}`]),
		...describeAnswers(CONFIG, activity),
		`Logs: ${dataFolder("logs")}`,
	].join("\n");
}
