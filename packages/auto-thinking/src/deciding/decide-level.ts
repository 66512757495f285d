// Sets the thinking level for a rated prompt, just before the prompt's request is sent.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { thinking } from "@pi-lean/core/events";
import { conversationOf } from "@pi-lean/core/session";
import type { RatedPrompt } from "../rated-prompt.ts";
import { log } from "../runtime/log.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { chooseLevel } from "./choose-level.ts";
import { decisions, isRatedPromptWaiting } from "./decisions.ts";
import { findFloor } from "./find-floor.ts";
import { levelOfLastReply } from "./last-level.ts";
import { priceChange } from "./price-change.ts";

export async function decideLevel(rated: RatedPrompt, ctx: ExtensionContext, runtime: Runtime): Promise<void> {
	const { pi } = runtime;
	const { isCostly } = await priceChange(pi, ctx);
	if (runtime.hasShutDown()) return;
	// The user may have set a level or switched the model while the prompt was rated.
	const { whyInactive, allowed } = runtime.refresh(ctx);
	if (whyInactive) return;

	const conversation = conversationOf(ctx.sessionManager);
	const { signal, ...rating } = rated;
	const choice = chooseLevel(
		{ ...rating, floor: findFloor(signal, levelOfLastReply(pi, ctx)) },
		{
			current: pi.getThinkingLevel(),
			allowed,
			isChangeCostly: isCostly,
			sharesRequest: isRatedPromptWaiting(conversation),
			earlier: decisions.allIn(conversation).map(({ data }) => data),
		},
	);
	runtime.level.set(choice.level, ctx);
	decisions.append(pi, { ...rating, ...choice });
	log({ event: "decision", ...rating, ...choice }, ctx, runtime);
	thinking.emit(pi.events, { level: choice.level, classifier: rated.classifier, latencyMs: rated.ms });
	runtime.refresh(ctx);
}
