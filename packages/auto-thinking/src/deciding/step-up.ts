// Raises the level by one step between two requests of a run that is stuck.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "@pi-lean/core/session";
import { cutText, printable } from "@pi-lean/core/text";
import { levelAbove } from "../levels.ts";
import { log } from "../runtime/log.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { type StepUp, stepUps } from "./decisions.ts";
import { findStuck } from "./find-stuck.ts";
import { doesChangeKeepCache } from "./price-change.ts";

const SHOWN_ATTEMPT_CHARS = 40;

export const describeFailures = ({ attempt, failures }: StepUp): string =>
	`${printable(attempt)} failed ${failures} times`;

export async function stepUpIfStuck(ctx: ExtensionContext, runtime: Runtime): Promise<void> {
	const { pi } = runtime;
	if (runtime.hasShutDown() || ctx.signal?.aborted) return;
	const conversation = conversationOf(ctx.sessionManager);
	const stuck = findStuck(conversation, stepUps.allIn(conversation).at(-1)?.position);
	if (!stuck || !(await doesChangeKeepCache(pi, ctx)) || runtime.hasShutDown()) return;
	const { whyInactive, allowed } = runtime.refresh(ctx);
	const level = levelAbove(pi.getThinkingLevel(), allowed);
	if (whyInactive || !level) return;

	const { attempt, failures } = stuck;
	const step: StepUp = { version: 1, level, attempt: cutText(attempt, SHOWN_ATTEMPT_CHARS), failures };
	runtime.level.set(level, ctx);
	stepUps.append(pi, step);
	// The command is left out, since it can hold what the user wrote.
	log({ event: "step up", level, failures }, ctx, runtime);
	runtime.footerNote = { level, text: describeFailures(step) };
	runtime.refresh(ctx);
}
