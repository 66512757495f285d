// Raises the level between two requests of a run while a check keeps failing, and lowers it again when the check passes.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "@pi-lean/core/session";
import { log } from "../runtime/log.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { decisionInForce, stepDowns, stepUps } from "./decisions.ts";
import { describeFailures, footerNoteFor } from "./describe.ts";
import { planStep } from "./plan-step.ts";
import { doesChangeKeepCache } from "./price-change.ts";

export async function followChecks(ctx: ExtensionContext, runtime: Runtime): Promise<void> {
	const { pi } = runtime;
	if (runtime.hasShutDown() || ctx.signal?.aborted) return;
	if (!(await doesChangeKeepCache(pi, ctx)) || runtime.hasShutDown()) return;
	const { whyInactive, allowed } = runtime.refresh(ctx);
	if (whyInactive) return;
	const conversation = conversationOf(ctx.sessionManager);
	const step = planStep(conversation, pi.getThinkingLevel(), allowed);
	if (!step) return;

	if ("up" in step) {
		const { level, failures, failedFixes } = step.up;
		runtime.level.set(level, ctx);
		stepUps.append(pi, step.up);
		// The command is left out, since it can hold what the user wrote.
		log({ event: "step up", level, failures, failedFixes }, ctx, runtime);
		runtime.footerNote = { level, text: describeFailures(step.up) };
	} else {
		const decision = decisionInForce(conversation);
		runtime.level.set(step.downTo, ctx);
		stepDowns.append(pi, { version: 1, level: step.downTo });
		log({ event: "step down", level: step.downTo }, ctx, runtime);
		runtime.footerNote = decision && footerNoteFor(decision.data);
	}
	runtime.refresh(ctx);
}
