// Asks a model classifier within the time allowed, and records the outcome: the usage, and any failure.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { CLASSIFIER_USAGE } from "@pi-lean/core/session";
import { cutToOneLine, messageOf } from "@pi-lean/core/text";
import type { Rating } from "../../levels.ts";
import { log } from "../../runtime/log.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { splitModel } from "../../settings/config.ts";
import { type Answer, askModel, type RatingOptions } from "./ask-model.ts";
import type { Excerpt } from "./excerpt.ts";
import type { FailureTracker } from "./failures.ts";
import { removePromptText } from "./remove-prompt-text.ts";

const MAX_ERROR_CHARS = 240;
/** A word with a digit, such as a request id, makes each warning look new. A leading HTTP status is kept. */
const CHANGING_WORD = /(?<=\s|")[^\s"]*\d[^\s"]*/g;

export interface RatingContext extends RatingOptions {
	ctx: ExtensionContext;
	runtime: Runtime;
	failures: FailureTracker;
}

interface Question {
	classifier: string;
	excerpt: Excerpt;
	/** Fires on Esc, and when the session ends. */
	cancelled: AbortSignal;
	/** What the user is told happens if there is no rating, such as "the level stays". */
	ifItFails: string;
}

/** Stops waiting at the time-out or on cancellation, even if the provider ignores the signal. */
async function askInTime(
	{ classifier, excerpt, cancelled }: Question,
	{ config, canStepUp, ctx }: RatingContext,
): Promise<Answer> {
	const deadline = new AbortController();
	const timer = setTimeout(() => deadline.abort(), config.timeoutMs);
	const signal = AbortSignal.any([cancelled, deadline.signal]);
	const timedOut = new Promise<Answer>((resolve) =>
		signal.addEventListener("abort", () => resolve({ failure: `no answer within ${config.timeoutMs} ms` })),
	);
	const answered = askModel(classifier, excerpt, { config, canStepUp }, ctx.modelRegistry, signal).catch(
		(error: unknown): Answer => ({ providerError: messageOf(error) }),
	);
	const answer = await Promise.race([timedOut, answered]);
	clearTimeout(timer);
	return answer;
}

function reportFailure(answer: Answer, question: Question, { ctx, runtime, failures }: RatingContext): void {
	const { classifier, excerpt, ifItFails } = question;
	const providerError = cutToOneLine(answer.providerError ?? "", MAX_ERROR_CHARS);
	const causeWith = (error: string) => [answer.failure, error].filter(Boolean).join(": ");
	const shownCause = causeWith(providerError);
	const loggedCause = causeWith(removePromptText(providerError, excerpt));
	const count = failures.add(classifier, shownCause);
	log({ event: "failure", classifier, cause: loggedCause, failures: count }, ctx, runtime);
	const warningKey = `${classifier} ${loggedCause.replace(CHANGING_WORD, "")} ${ifItFails}`;
	runtime.warnOnce(ctx, `${classifier} gave no rating, so ${ifItFails}: ${shownCause}`, warningKey);
}

/** Undefined if the classifier fails, if it has failed too often to be asked yet, or if the rating is cancelled. */
export async function rateWithModelClassifier(question: Question, context: RatingContext): Promise<Rating | undefined> {
	const { classifier, cancelled } = question;
	const { ctx, runtime, failures } = context;
	const waitMs = failures.backoffMsLeft(classifier);
	if (waitMs > 0) {
		log({ event: "backing off", classifier, waitMs }, ctx, runtime);
		return undefined;
	}

	const startedAt = performance.now();
	const answer = cancelled.aborted ? {} : await askInTime(question, context);
	if (runtime.hasShutDown()) return undefined;
	if (cancelled.aborted) {
		log({ event: "cancelled", classifier, ms: Math.round(performance.now() - startedAt) }, ctx, runtime);
		return undefined;
	}
	const { rating, usage } = answer;
	const [provider, model] = splitModel(classifier);
	if (usage?.totalTokens) runtime.pi.appendUsage({ kind: CLASSIFIER_USAGE, provider, model, usage });
	if (rating) failures.clear();
	else reportFailure(answer, question, context);
	return rating;
}
