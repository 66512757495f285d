// The text of `/auto-thinking status`.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { describeAnswers } from "@pi-lean/core/settings";
import { describeLatestDecision, describePriceOfChange } from "../deciding/index.ts";
import { describeHistory } from "../history/index.ts";
import type { Rater } from "../rating/index.ts";
import { dataFolder, type Runtime } from "../runtime/runtime.ts";
import { CONFIG } from "../settings/config.ts";

export async function describeStatus(ctx: ExtensionContext, runtime: Runtime, rater: Rater): Promise<string> {
	const activity = runtime.refresh(ctx);
	const { whyInactive, config, allowed, problems } = activity;
	const latestDecision = describeLatestDecision(ctx);
	// Both start now, because `ctx` must not be touched after a wait during which the session ended.
	const [price, history] = await Promise.all([describePriceOfChange(runtime.pi, ctx), describeHistory()]);
	return [
		whyInactive ? `auto-thinking is not active: ${whyInactive}.` : "auto-thinking is active.",
		...latestDecision,
		`Classifier: ${config.classifier ?? "none"}`,
		`Bounds: ${config.minLevel} to ${config.maxLevel}. This model can have: ${allowed.join(", ") || "none of them"}`,
		...(whyInactive ? [] : [`A change now: ${price}`]),
		...rater.failures.describe(config.classifier),
		...problems.map((problem) => `Config: ${problem}`),
		...describeAnswers(CONFIG, activity),
		`Logs: ${dataFolder("logs")}`,
		"",
		...history,
	].join("\n");
}
