// Rates a prompt and sets the thinking level, just before the prompt's request is sent.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { thinking } from "@pi-lean/core/events";
import { conversationOf, hasCompatFlag, isVirtual } from "@pi-lean/core/session";
import { hasErrorCode, messageOf } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import type { Answer } from "../rating/ask-model.ts";
import { backoffMsLeft } from "../rating/backoff.ts";
import { ratePrompt } from "../rating/rate-prompt.ts";
import { splitModel } from "../settings/config.ts";
import { chooseLevel } from "./choose-level.ts";
import { decisionsOnBranch, saveDecision } from "./conversation.ts";
import { dataFolder, type Runtime } from "./runtime.ts";
import { writeLog } from "./write-log.ts";

const LARGE_CACHE_TOKENS = 20_000;

function log(fields: object, ctx: ExtensionContext, runtime: Runtime): void {
	try {
		writeLog(dataFolder("logs"), { session: ctx.sessionManager.getSessionId(), ...fields });
	} catch (error) {
		runtime.warnOnce(ctx, `its log cannot be written: ${messageOf(error)}`, "log");
	}
}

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

/** Only the model that gave the last reply has the conversation cached. */
function wouldChangeDiscardCache(ctx: ExtensionContext): boolean {
	if (hasCompatFlag(ctx.model, "supportsMidConvoEffort")) return false;
	const last = conversationOf(ctx.sessionManager).replies.at(-1)?.message;
	// A virtual model answers under the name of the model that it routes to.
	const isSameModel = isVirtual(ctx.model) || (last?.provider === ctx.model?.provider && last?.model === ctx.model?.id);
	return last !== undefined && isSameModel && (ctx.getContextUsage()?.tokens ?? 0) > LARGE_CACHE_TOKENS;
}

function noteFailure(classifier: string, answer: Answer, ctx: ExtensionContext, runtime: Runtime): void {
	const { failure: cause = "", error: shown = cause } = answer;
	const failures = 1 + (runtime.failureStreak?.classifier === classifier ? runtime.failureStreak.failures : 0);
	runtime.failureStreak = { classifier, failures, lastAt: Date.now(), cause: shown };
	log({ event: "failure", classifier, cause, failures }, ctx, runtime);
	// Servers put request ids and times in their errors, so a cause is known by its status and its words.
	const key = cause.replace(/(?<=\s|")[^\s"]*\d[^\s"]*/g, "");
	runtime.warnOnce(ctx, `${classifier} gave no rating, so the level stays: ${shown}`, `${classifier} ${key}`);
}

export async function decideLevel(text: string, ctx: ExtensionContext, runtime: Runtime): Promise<void> {
	const { pi, shutdown } = runtime;
	const { whyInactive, config } = runtime.refresh(ctx);
	const { classifier } = config;
	if (whyInactive || classifier === null) return;
	showFirstUseNotice(ctx, runtime);
	const waitMs = backoffMsLeft(runtime.failureStreak, classifier, Date.now());
	if (waitMs > 0) return log({ event: "backing off", classifier, waitMs }, ctx, runtime);

	const started = performance.now();
	const answer = await ratePrompt(
		text,
		config,
		ctx,
		AbortSignal.any([shutdown.signal, ...(ctx.signal ? [ctx.signal] : [])]),
	);
	const ms = Math.round(performance.now() - started);
	if (shutdown.signal.aborted) return;
	if (!answer) return log({ event: "cancelled", classifier, ms }, ctx, runtime);
	const { rating, usage } = answer;
	const [provider, model] = splitModel(classifier);
	if (usage?.totalTokens) pi.appendUsage({ kind: "auto-thinking", provider, model, usage });
	if (!rating) return noteFailure(classifier, answer, ctx, runtime);
	// A prompt such as "yes" is rated without asking the classifier, so it does not show that a failing server works
	// again.
	if (rating !== "keep" || usage) runtime.failureStreak = undefined;

	// The user may have set a level or switched the model meanwhile.
	const { whyInactive: whyInactiveNow, allowed } = runtime.refresh(ctx);
	if (whyInactiveNow) return;
	const choice = chooseLevel(rating, {
		current: pi.getThinkingLevel(),
		allowed,
		wouldDiscardCache: wouldChangeDiscardCache(ctx),
		sharesRequest: runtime.hasRatedSinceReply,
		earlier: decisionsOnBranch(ctx),
	});
	runtime.hasRatedSinceReply ||= rating !== "keep";
	runtime.level.set(choice.level, ctx);
	saveDecision(pi, { rating, ...choice, classifier, ms });
	log({ event: "decision", rating, ...choice, classifier, ms }, ctx, runtime);
	thinking.emit(pi.events, { level: choice.level, classifier, latencyMs: ms });
	runtime.refresh(ctx);
}
