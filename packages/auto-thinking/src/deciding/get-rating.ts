// Asks the classifier about a prompt, and keeps the books on it: its usage, its failures and backing off.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { backoffMsLeft } from "../rating/backoff.ts";
import { type Rated, ratePrompt } from "../rating/rate-prompt.ts";
import { type Config, splitModel } from "../settings/config.ts";
import type { Decision } from "./decisions.ts";
import { log } from "./log.ts";
import type { Runtime } from "./runtime.ts";

export type Verdict = Pick<Decision, "rating" | "approved" | "classifier" | "ms">;

function noteFailure(answer: Rated, ctx: ExtensionContext, runtime: Runtime): void {
	const { classifier, failure: cause = "", error: shown = cause } = answer;
	const failures = 1 + (runtime.failureStreak?.classifier === classifier ? runtime.failureStreak.failures : 0);
	runtime.failureStreak = { classifier, failures, lastAt: Date.now(), cause: shown };
	log({ event: "failure", classifier, cause, failures }, ctx, runtime);
	// Servers put request ids and times in their errors, so a cause is known by its status and its words.
	const key = cause.replace(/(?<=\s|")[^\s"]*\d[^\s"]*/g, "");
	runtime.warnOnce(ctx, `${classifier} gave no rating, so the level stays: ${shown}`, `${classifier} ${key}`);
}

/** Nothing if the classifier fails or is being left alone, or if `cancelled` fires. */
export async function getRating(
	prompt: string,
	config: Config,
	ctx: ExtensionContext,
	runtime: Runtime,
	cancelled: AbortSignal,
): Promise<Verdict | undefined> {
	const waitMs = backoffMsLeft(runtime.failureStreak, config.classifier, Date.now());
	if (waitMs > 0) return void log({ event: "backing off", classifier: config.classifier, waitMs }, ctx, runtime);

	const started = performance.now();
	const answer = await ratePrompt(prompt, config, ctx, cancelled);
	const ms = Math.round(performance.now() - started);
	if (runtime.shutdown.signal.aborted) return undefined;
	if (!answer) return void log({ event: "cancelled", classifier: config.classifier, ms }, ctx, runtime);
	const { rating, approved, usage, classifier } = answer;
	const [provider, model] = splitModel(classifier);
	if (usage?.totalTokens) runtime.pi.appendUsage({ kind: "auto-thinking", provider, model, usage });
	if (!rating) return void noteFailure(answer, ctx, runtime);
	// A prompt that was rated without asking the server does not show that it works again.
	if (classifier === config.classifier) runtime.failureStreak = undefined;
	return { rating, approved, classifier, ms };
}
