// Rates a prompt and sets the thinking level, just before the prompt's request is sent.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { thinking } from "@pi-lean/core/events";
import { hasErrorCode } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { getRating } from "../rating/get-rating.ts";
import { withoutSkillTags } from "../rating/rate-prompt.ts";
import { log } from "../runtime/log.ts";
import { dataFolder, type Runtime } from "../runtime/runtime.ts";
import { chooseLevel } from "./choose-level.ts";
import { decisions, decisionsOnBranch } from "./decisions.ts";
import { findFloor } from "./find-floor.ts";
import { levelOfLastReply } from "./last-level.ts";
import { priceChange } from "./price-change.ts";

/**
 * Tells a new user that the level is now set for them. A marker file makes that happen once, or once for each
 * conversation if it cannot be written.
 */
function showFirstUseNotice(ctx: ExtensionContext, runtime: Runtime): void {
	if (runtime.failureStreak || decisionsOnBranch(ctx).length > 0) return;
	try {
		mkdirSync(dataFolder(), { recursive: true });
		writeFileSync(dataFolder("introduced"), "", { flag: "wx" });
	} catch (error) {
		if (hasErrorCode(error, "EEXIST") && existsSync(dataFolder("introduced"))) return;
	}
	tell(
		ctx,
		"auto-thinking now sets the thinking level for each prompt. Changing it yourself, or /auto-thinking off, stops that.",
	);
}

export async function decideLevel(typed: string, ctx: ExtensionContext, runtime: Runtime): Promise<void> {
	const { pi, shutdown } = runtime;
	runtime.footerNote = undefined;
	const { whyInactive, config } = runtime.refresh(ctx);
	if (whyInactive) return;
	showFirstUseNotice(ctx, runtime);

	const prompt = withoutSkillTags(typed);
	const floor = findFloor(prompt, levelOfLastReply(pi, ctx));
	const cancelled = AbortSignal.any([shutdown.signal, ...(ctx.signal ? [ctx.signal] : [])]);
	const verdict = await getRating({ prompt, config, cancelled, fallsBack: floor !== undefined }, ctx, runtime);
	if (!verdict || shutdown.signal.aborted) return;
	const { isCostly } = await priceChange(pi, ctx);
	if (shutdown.signal.aborted) return;

	// The user may have set a level or switched the model meanwhile.
	const { whyInactive: whyInactiveNow, allowed } = runtime.refresh(ctx);
	if (whyInactiveNow) return;
	const choice = chooseLevel(
		{ ...verdict, floor },
		{
			current: pi.getThinkingLevel(),
			allowed,
			isChangeCostly: isCostly,
			sharesRequest: runtime.hasRatedSinceReply,
			earlier: decisionsOnBranch(ctx),
		},
	);
	runtime.hasRatedSinceReply ||= choice.wanted !== undefined;
	runtime.level.set(choice.level, ctx);
	decisions.append(pi, { ...verdict, ...choice });
	log({ event: "decision", ...verdict, ...choice }, ctx, runtime);
	thinking.emit(pi.events, { level: choice.level, classifier: verdict.classifier, latencyMs: verdict.ms });
	runtime.refresh(ctx);
}
