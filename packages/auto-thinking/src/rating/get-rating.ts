// Asks the classifier about a prompt, and keeps the books on it: its usage, its failures and backing off.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "@pi-lean/core/session";
import type { Decision } from "../deciding/decisions.ts";
import { log } from "../runtime/log.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { type Config, splitModel } from "../settings/config.ts";
import { backoffMsLeft } from "./model-classifier/backoff.ts";
import { type Rated, rateLocally, ratePrompt } from "./rate-prompt.ts";

type Verdict = Pick<Decision, "rating" | "approved" | "classifier" | "ms">;

const msSince = (start: number): number => Math.round(performance.now() - start);

interface Question {
	prompt: string;
	config: Config;
	cancelled: AbortSignal;
	/** The prompt's own words set a least level, which must hold even if a model classifier gives no rating. */
	fallsBack: boolean;
}

function noteFailure(answer: Rated, { fallsBack }: Question, ctx: ExtensionContext, runtime: Runtime): void {
	const { classifier, failure: cause = "", error: shown = cause } = answer;
	const failures = 1 + (runtime.failureStreak?.classifier === classifier ? runtime.failureStreak.failures : 0);
	runtime.failureStreak = { classifier, failures, lastAt: Date.now(), cause: shown };
	log({ event: "failure", classifier, cause, failures }, ctx, runtime);
	// Servers put request ids and times in their errors, so a cause is known by its status and its words.
	const key = cause.replace(/(?<=\s|")[^\s"]*\d[^\s"]*/g, "");
	const effect = fallsBack ? "the built-in classifier rates this prompt" : "the level stays";
	runtime.warnOnce(ctx, `${classifier} gave no rating, so ${effect}: ${shown}`, `${classifier} ${key} ${effect}`);
}

async function askClassifier(question: Question, ctx: ExtensionContext, runtime: Runtime): Promise<Rated | undefined> {
	const { prompt, config, cancelled } = question;
	const waitMs = backoffMsLeft(runtime.failureStreak, config.classifier, Date.now());
	if (waitMs > 0) return void log({ event: "backing off", classifier: config.classifier, waitMs }, ctx, runtime);

	const started = performance.now();
	const answer = await ratePrompt(prompt, config, ctx, cancelled);
	if (runtime.shutdown.signal.aborted) return undefined;
	if (!answer)
		return void log({ event: "cancelled", classifier: config.classifier, ms: msSince(started) }, ctx, runtime);
	const { rating, usage, classifier } = answer;
	const [provider, model] = splitModel(classifier);
	if (usage?.totalTokens) runtime.pi.appendUsage({ kind: "auto-thinking", provider, model, usage });
	if (!rating) return void noteFailure(answer, question, ctx, runtime);
	// A prompt that was rated without asking the server does not show that it works again.
	if (classifier === config.classifier) runtime.failureStreak = undefined;
	return answer;
}

/** Nothing if the classifier fails or is being left alone, or if `cancelled` fires. */
export async function getRating(
	question: Question,
	ctx: ExtensionContext,
	runtime: Runtime,
): Promise<Verdict | undefined> {
	const { prompt, cancelled, fallsBack } = question;
	const started = performance.now();
	let answer = await askClassifier(question, ctx, runtime);
	if (cancelled.aborted) return undefined;
	if (fallsBack) answer ??= await rateLocally(prompt, conversationOf(ctx.sessionManager));
	if (!answer?.rating) return undefined;
	return { rating: answer.rating, approved: answer.approved, classifier: answer.classifier, ms: msSince(started) };
}
