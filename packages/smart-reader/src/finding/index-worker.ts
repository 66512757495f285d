// The entry of the worker that keeps the index and answers from it. The build bundles it as a file of its own.
// This worker starts its own parser thread, so indexing never keeps one of pi's reads waiting.

import { isOutside, withForwardSlashes } from "@pi-lean/core/disk";
import { warmUpParser } from "@pi-lean/core/outline";
import { formatCount } from "@pi-lean/core/text";
import { connectToHost } from "@pi-lean/core/workers";
import { answerImpact } from "./impact/answer-impact.ts";
import { buildGraph, graphStaleness } from "./links/graph.ts";
import { answerLookup } from "./lookup/answer-lookup.ts";
import { answerMap } from "./map/answer-map.ts";
import { inOverviewOrder } from "./map/prepare-index.ts";
import { indexFiles } from "./repository/index-files.ts";
import type { QuestionContext } from "./repository/question.ts";
import { createReadPolicy } from "./repository/read-policy.ts";
import { openRepository, type Repository, waitingFiles } from "./repository/repository.ts";
import { absoluteOf } from "./repository/roots.ts";
import { budgetUntil, type TimeBudget, yieldToEventLoop } from "./repository/time-budget.ts";
import { type IndexPlace, removeIndexesOfOtherBuilds, withStore } from "./store/with-store.ts";

const PROGRESS_EVERY_MS = 200;
const HEARTBEAT_MS = 1000;
/** Background indexing waits this long after an answer, to leave the processors to pi. */
const BACKGROUND_DELAY_MS = 300;
/** Stopping a parse means starting a new parser, so a background parse gets this long to finish. */
const PARSE_GRACE_MS = 100;
/** The graph is made again when this share of the files has changed. */
const MAX_STALE_SHARE = 0.01;
/** A small repository gets extra time: it is slow only on a busy machine, and a partial answer would cost more. */
const SMALL_REPOSITORY = { files: 100, extraMs: 8000 };
/** An answer that must be made again gets at least this long. */
const RETRY_MS = 600;
/** Time per answer for erasing from the index what `read` has refused or changed. The background does the rest. */
const ERASING_MS = 300;

/** What comes with every question. */
export interface QuestionInfo extends IndexPlace {
	id: number;
	/** The id of the first question of the same tool call. */
	firstId: number;
	/** The prefix that turns a path from the root into the path that is shown. */
	shownRoot: string;
	/** A `Date.now()` time. Without one, the answer takes as long as it needs to be complete. */
	deadline?: number;
	/** True for the shell command, whose process ends with the answer, so that nothing can be left to the background. */
	exitsAfterAnswer: boolean;
	/** pi's environment, by which git finds the user's settings. The worker's own copy dates from its start. */
	env: NodeJS.ProcessEnv;
}

/** What the worker can ask of the thread that started it. */
export interface Host {
	allowedText(id: number, path: string): Promise<string | undefined>;
	progress(id: number, text: string): void;
	/** A heartbeat, sent every second while the worker is busy and not stuck. */
	isWorking(): void;
}

/** The worker does one job at a time. This promise settles when the last queued job has ended. */
let queue: Promise<unknown> = Promise.resolve();
const questions = new Map<number, AbortController>();
let background: { timer: NodeJS.Timeout; controller: AbortController } | undefined;

function enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
	const result = queue.then(() => {
		const heartbeat = setInterval(host.isWorking, HEARTBEAT_MS);
		return work().finally(() => clearInterval(heartbeat));
	});
	queue = result.catch(() => {});
	return result;
}

async function eraseWithheldWords({ store }: Repository, budget: TimeBudget): Promise<void> {
	for (const _step of store.erasingSteps()) {
		if (budget.isLate()) return;
		await yieldToEventLoop(budget);
	}
}

const isGraphStale = (repository: Repository) => graphStaleness(repository).share > MAX_STALE_SHARE;

/** Indexes the files that the answer did not need, until the next question comes. */
function finishInBackground(place: IndexPlace): void {
	const controller = new AbortController();
	const { signal } = controller;
	const hardStop = new AbortController();
	signal.addEventListener("abort", () => setTimeout(() => hardStop.abort(), PARSE_GRACE_MS));
	const endless = budgetUntil(undefined, { signal, report() {} });
	const budget = { ...endless, hardStop: hardStop.signal, isLate: () => signal.aborted };
	const finish = () =>
		withStore(place, async (store) => {
			signal.throwIfAborted();
			lastListing = undefined;
			const repository = await openRepository(place.root, store, budget);
			await eraseWithheldWords(repository, budget);
			await indexFiles(repository, inOverviewOrder(waitingFiles(repository)), budget);
			if (isGraphStale(repository)) await buildGraph(repository, budget);
		});
	// An error is dropped here, since the next question will meet it too and report it.
	background = { controller, timer: setTimeout(() => enqueue(finish).catch(() => {}), BACKGROUND_DELAY_MS) };
}

function stopBackground(): void {
	clearTimeout(background?.timer);
	background?.controller.abort();
}

function reporterFor(id: number): TimeBudget["report"] {
	let reportedAt = performance.now();
	return (doing, done, total) => {
		if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
		reportedAt = performance.now();
		host.progress(id, `${doing}: ${formatCount(done)} of ${formatCount(total)} files`);
	};
}

/** The repository of the latest question that started the index, and whether that index has anything left to do. */
let lastAsked: { place: IndexPlace; hasWorkLeft: boolean } | undefined;

/** The list of files that the latest question made, for reuse by the next question of the same tool call. */
let lastListing: { firstId: number; repository: Repository } | undefined;

/** Every file of a small repository is checked against `read` once in a worker's life. These roots are skipped. */
const checkedRoots = new Set<string>();

type Answerer<Question, Answer> = (context: QuestionContext, question: Question) => Promise<Answer>;

async function answerUnderPolicy<Answer>(
	info: QuestionInfo,
	startsIndex: boolean,
	signal: AbortSignal,
	answer: (context: QuestionContext) => Promise<Answer>,
) {
	const { id, firstId, root, shownRoot, deadline, exitsAfterAnswer } = info;
	const watchers = { signal, report: reporterFor(id) };
	const usualBudget = budgetUntil(deadline, watchers);
	let attempts = 0;
	return withStore(info, async (store, whyNotKept) => {
		signal.throwIfAborted();
		// The listing is reused only on the first attempt, since a store that was rebuilt or moved to memory has other rows.
		const listed = ++attempts === 1 && lastListing?.firstId === firstId ? lastListing.repository : undefined;
		const repository = listed?.root === root ? { ...listed, store } : await openRepository(root, store, usualBudget);
		lastListing = { firstId, repository };
		const isSmall = repository.files.size <= SMALL_REPOSITORY.files;
		const answerBy = deadline && deadline + (isSmall ? SMALL_REPOSITORY.extraMs : 0);
		let budget = isSmall ? budgetUntil(answerBy, watchers) : usualBudget;
		function shownPath(path: string): string {
			if (isOutside(path)) return withForwardSlashes(absoluteOf(root, path));
			// The root itself: `src/` is shown as `src`, `/` as `/`, and an empty prefix as `.`.
			return path ? shownRoot + path : shownRoot.replace(/(?<=.)\/$/, "") || ".";
		}
		const policy = createReadPolicy(repository, (path) => host.allowedText(id, path));
		if (startsIndex) {
			await policy.askReadInAdvance(isSmall && !checkedRoots.has(root), budget);
			checkedRoots.add(root);
		}
		let outcome: PromiseSettledResult<Answer>;
		for (let isRetry = false; ; isRetry = true) {
			// An error is checked like an answer, since even "there is no page 2" can reveal that a refused file matches.
			const context = { repository, budget, policy, isRetry, exitsAfterAnswer, shownPath };
			[outcome] = await Promise.allSettled([answer(context)]);
			signal.throwIfAborted();
			// If `read` refused or changed a file that the answer used, the answer is made again from the corrected index.
			if (!(await policy.correctIndex(budget))) break;
			budget = budgetUntil(answerBy && Math.max(answerBy, Date.now() + RETRY_MS), watchers);
		}
		if (store.hasWordsToErase()) {
			removeIndexesOfOtherBuilds(info);
			await eraseWithheldWords(repository, budgetUntil(Date.now() + ERASING_MS, watchers));
		}
		if (lastAsked?.place.root === root)
			lastAsked.hasWorkLeft =
				waitingFiles(repository).length > 0 || isGraphStale(repository) || store.hasWordsToErase();
		if (outcome.status === "rejected") throw outcome.reason;
		return { ...outcome.value, whyNotKept };
	});
}

/** `startsIndex` is false for a question that needs only a few files, such as where an import leads. */
function questionHandler<Question, Answer>(answer: Answerer<Question, Answer>, startsIndex = (_: Question) => true) {
	return async (info: QuestionInfo, question: Question): Promise<Answer & { whyNotKept?: string }> => {
		const controller = new AbortController();
		questions.set(info.id, controller);
		stopBackground();
		Object.assign(process.env, info.env);
		const askedAt = Date.now();
		function work() {
			if (startsIndex(question) && !info.exitsAfterAnswer) lastAsked = { place: info, hasWorkLeft: false };
			// Time spent in the queue behind another question does not count against the deadline.
			const deadline = info.deadline && info.deadline + Date.now() - askedAt;
			return answerUnderPolicy({ ...info, deadline }, startsIndex(question), controller.signal, (context) =>
				answer(context, question),
			);
		}
		try {
			return await enqueue(work);
		} finally {
			questions.delete(info.id);
			// The next question is likely to follow an edit, and should not have to wait for a parser to start.
			if (lastAsked) warmUpParser();
			// Esc stops the indexing too.
			if (questions.size === 0 && lastAsked?.hasWorkLeft && !controller.signal.aborted)
				finishInBackground(lastAsked.place);
		}
	};
}

const functions = {
	map: questionHandler(answerMap),
	impact: questionHandler(answerImpact),
	lookUp: questionHandler(answerLookup, ({ isFolder }) => isFolder),
	cancel: (id: number) => questions.get(id)?.abort(),
};

export type IndexFunctions = typeof functions;

const host = connectToHost<Host>(functions, ["progress", "isWorking"]);
