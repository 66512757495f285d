// Sets the thinking level for a rated prompt, just before the prompt's request is sent.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { thinking } from "@pi-lean/core/events";
import { conversationOf } from "@pi-lean/core/session";
import type { RatedPrompt } from "../rated-prompt.ts";
import { levelOfLastReply } from "../runtime/last-level.ts";
import { log } from "../runtime/log.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { decisions, isRatedPromptWaiting } from "./decisions.ts";
import { footerNoteFor } from "./describe.ts";
import { planDecision } from "./plan-decision.ts";
import { doesChangeKeepCache, priceChange } from "./price-change.ts";

export async function decideLevel(rated: RatedPrompt, ctx: ExtensionContext, runtime: Runtime): Promise<void> {
	const { pi } = runtime;
	const [{ isCostly }, canStepUp] = await Promise.all([priceChange(pi, ctx), doesChangeKeepCache(pi, ctx)]);
	if (runtime.hasShutDown()) return;
	// The user may have set a level or switched the model while the prompt was rated.
	const { whyInactive, allowed } = runtime.refresh(ctx);
	if (whyInactive) return;

	const conversation = conversationOf(ctx.sessionManager);
	const decision = planDecision(rated, {
		current: pi.getThinkingLevel(),
		allowed,
		isChangeCostly: isCostly,
		sharesRequest: isRatedPromptWaiting(conversation),
		earlier: decisions.allIn(conversation).map(({ data }) => data),
		canStepUp,
		levelOfLastReply: levelOfLastReply(pi, ctx),
	});
	runtime.level.set(decision.level, ctx);
	decisions.append(pi, decision);
	log({ event: "decision", ...decision }, ctx, runtime);
	thinking.emit(pi.events, { level: decision.level, classifier: rated.classifier, latencyMs: rated.ms });
	if (decision.wanted) runtime.footerNote = footerNoteFor(decision);
	runtime.refresh(ctx);
}
