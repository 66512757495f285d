// The text of `/auto-thinking status`.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { describeAnswers } from "@pi-lean/core/settings";
import { describeLatestDecision, describePriceOfChange } from "../deciding/index.ts";
import type { Rater } from "../rating/index.ts";
import { dataFolder, type Runtime } from "../runtime/runtime.ts";
import { CONFIG } from "../settings/config.ts";

export async function describeStatus(ctx: ExtensionContext, runtime: Runtime, rater: Rater): Promise<string> {
	const activity = runtime.refresh(ctx);
	const { whyInactive, config, allowed, problems } = activity;
	return [
		whyInactive ? `auto-thinking is not active: ${whyInactive}.` : "auto-thinking is active.",
		`Classifier: ${config.classifier ?? "none"}`,
		`Bounds: ${config.minLevel} to ${config.maxLevel}. This model can have: ${allowed.join(", ") || "none of them"}`,
		...describeLatestDecision(ctx),
		...(whyInactive ? [] : [`A change now: ${await describePriceOfChange(runtime.pi, ctx)}`]),
		...rater.failures.describe(config.classifier),
		...problems.map((problem) => `Config: ${problem}`),
		...describeAnswers(CONFIG, activity),
		`Logs: ${dataFolder("logs")}`,
	].join("\n");
}
