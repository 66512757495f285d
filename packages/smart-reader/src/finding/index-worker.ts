// The entry of the worker that keeps the index and answers from it. The build bundles it as a file of its own.
// It has a parser's thread of its own, so indexing never keeps one of pi's reads waiting.
import { sep } from "node:path";
import { warmUpParser } from "@pi-lean/core/outline";
import { formatCount } from "@pi-lean/core/text";
import { connectToHost } from "@pi-lean/core/workers";
import { answerImpact } from "./impact/answer-impact.ts";
import { buildGraph, graphStaleness } from "./links/graph.ts";
import { answerLookup } from "./lookup/answer-lookup.ts";
import { answerMap } from "./map/answer-map.ts";
import { inOverviewOrder } from "./map/prepare-index.ts";
import { eraseWithheldWords } from "./repository/erase-words.ts";
import { indexFiles } from "./repository/index-files.ts";
import type { Inquiry } from "./repository/question.ts";
import { createReadPolicy } from "./repository/read-policy.ts";
import { openRepository, type Repository, waitingFiles } from "./repository/repository.ts";
import { absoluteOf, isOutside } from "./repository/roots.ts";
import { type Effort, effortUntil } from "./repository/time-budget.ts";
import { type IndexPlace, removeOtherVersions, withStore } from "./store/with-store.ts";

const PROGRESS_EVERY_MS = 200;
const HEARTBEAT_MS = 1000;
/** After an answer, the one who asked gets the processors for a moment. */
const BACKGROUND_DELAY_MS = 300;
/** The graph is made again when this share of the files has changed. */
const MAX_STALE_SHARE = 0.01;
/** So few files take long only on a busy machine, where an answer in part would cost more than the wait. */
const SMALL_REPOSITORY = { files: 100, extraMs: 8000 };
/** An answer that must be made again gets at least this long. */
const RETRY_MS = 600;
/** Enough for a small index. The background does the rest. */
const ERASING_MS = 300;

/** What comes with every question. */
export interface Asking extends IndexPlace {
	id: number;
	/** That of the first question of the same call. */
	firstId: number;
	/** What stands before a path from the root when it is shown. */
	shownRoot: string;
	/** By the clock. Without one, the answer takes as long as it needs to be whole. */
	deadline?: number;
	isLastQuestion: boolean;
	/** A worker's own is a copy from when it started, and git finds the user's settings by it. */
	env: NodeJS.ProcessEnv;
}

/** What the worker can ask of the thread that started it. */
export interface Host {
	allowedText(id: number, path: string): Promise<string | undefined>;
	progress(id: number, text: string): void;
	/** It comes every second while the worker has something to do, and is not stuck. */
	isWorking(): void;
}

/** One thing is done at a time. This is the last in line. */
let queue: Promise<unknown> = Promise.resolve();
const questions = new Map<number, AbortController>();
let background: { timer: NodeJS.Timeout; controller: AbortController } | undefined;

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
	const result = queue.then(() => {
		const heartbeat = setInterval(host.isWorking, HEARTBEAT_MS);
		return work().finally(() => clearInterval(heartbeat));
	});
	queue = result.catch(() => {});
	return result;
}

/** Indexes what the answer did without, until the next question comes. */
function finishInBackground(place: IndexPlace): void {
	const controller = new AbortController();
	const { signal } = controller;
	// Stopping a parse means starting a new parser, so one that is nearly done may finish.
	const cutOff = new AbortController();
	signal.addEventListener("abort", () => setTimeout(() => cutOff.abort(), 100));
	const effort: Effort = {
		signal,
		cutOff: cutOff.signal,
		isLate: () => signal.aborted,
		hasNoDeadline: true,
		report() {},
	};
	const finish = () =>
		withStore(place, async (store) => {
			signal.throwIfAborted();
			opened = undefined;
			const repository = await openRepository(place.root, store, effort);
			await eraseWithheldWords(store, effort);
			await indexFiles(repository, inOverviewOrder(waitingFiles(repository)), effort);
			if (graphStaleness(repository).share > MAX_STALE_SHARE) await buildGraph(repository, effort);
		});
	// What goes wrong here goes wrong for the next question too, which says so.
	background = { controller, timer: setTimeout(() => inTurn(finish).catch(() => {}), BACKGROUND_DELAY_MS) };
}

function stopBackground(): void {
	clearTimeout(background?.timer);
	background?.controller.abort();
}

function reporterFor(id: number): Effort["report"] {
	let last = performance.now();
	return (doing, done, total) => {
		if (performance.now() - last < PROGRESS_EVERY_MS) return;
		last = performance.now();
		host.progress(id, `${doing}: ${formatCount(done)} of ${formatCount(total)} files`);
	};
}

/** The repository that was last asked about as a whole, and whether its index has anything left to do. */
let lastAsked: { place: IndexPlace; hasWorkLeft: boolean } | undefined;

/** The files as the latest question saw them. */
let opened: { firstId: number; repository: Repository } | undefined;

/** A small repository is put to `read` as a whole, but only once in a worker's life. */
const checkedRoots = new Set<string>();

type Answerer<Question, Answer> = (inquiry: Inquiry, question: Question) => Promise<Answer>;

async function inquire<Answer>(
	asking: Asking,
	startsIndex: boolean,
	signal: AbortSignal,
	answer: (inquiry: Inquiry) => Promise<Answer>,
) {
	const { id, firstId, root, shownRoot, deadline, isLastQuestion } = asking;
	const report = reporterFor(id);
	const usualEffort = effortUntil(deadline, signal, report);
	let attempts = 0;
	return withStore(asking, async (store, whyNotKept) => {
		signal.throwIfAborted();
		// A store that was made again, or moved to memory, has other rows.
		const isSame = ++attempts === 1 && opened?.firstId === firstId && opened.repository.root === root;
		const repository =
			opened && isSame ? { ...opened.repository, store } : await openRepository(root, store, usualEffort);
		opened = { firstId, repository };
		const isSmall = repository.files.size <= SMALL_REPOSITORY.files;
		const ownDeadline = deadline && deadline + (isSmall ? SMALL_REPOSITORY.extraMs : 0);
		let effort = isSmall ? effortUntil(ownDeadline, signal, report) : usualEffort;
		function shownPath(path: string): string {
			if (isOutside(path)) return absoluteOf(root, path).split(sep).join("/");
			return path ? shownRoot + path : shownRoot.replace(/(?<=.)\/$/, "") || ".";
		}
		const policy = createReadPolicy(repository, (path) => host.allowedText(id, path));
		if (startsIndex) {
			await policy.askInAdvance(isSmall && !checkedRoots.has(root), effort);
			checkedRoots.add(root);
		}
		let outcome: PromiseSettledResult<Answer>;
		for (let isRetry = false; ; isRetry = true) {
			// An error, such as that there is no second page, can betray a file as well as an answer can.
			[outcome] = await Promise.allSettled([
				answer({ repository, effort, policy, isRetry, isLastQuestion, shownPath }),
			]);
			signal.throwIfAborted();
			if (!(await policy.takeInSurprises(effort))) break;
			effort = effortUntil(ownDeadline && Math.max(ownDeadline, Date.now() + RETRY_MS), signal, report);
		}
		if (store.hasWordsToErase()) {
			removeOtherVersions(asking);
			await eraseWithheldWords(store, effortUntil(Date.now() + ERASING_MS, signal, report));
		}
		if (lastAsked?.place.root === root)
			lastAsked.hasWorkLeft =
				waitingFiles(repository).length > 0 ||
				graphStaleness(repository).share > MAX_STALE_SHARE ||
				store.hasWordsToErase();
		if (outcome.status === "rejected") throw outcome.reason;
		return { ...outcome.value, whyNotKept };
	});
}

/** `startsIndex` is false for a question that needs only a few files, such as where an import leads. */
function serving<Question, Answer>(answer: Answerer<Question, Answer>, startsIndex = (_: Question) => true) {
	return async (asking: Asking, question: Question): Promise<Answer & { whyNotKept?: string }> => {
		const controller = new AbortController();
		questions.set(asking.id, controller);
		stopBackground();
		Object.assign(process.env, asking.env);
		const asked = Date.now();
		function work() {
			if (startsIndex(question) && !asking.isLastQuestion) lastAsked = { place: asking, hasWorkLeft: false };
			// The time that it waited behind another question is not its own.
			const deadline = asking.deadline && asking.deadline + Date.now() - asked;
			return inquire({ ...asking, deadline }, startsIndex(question), controller.signal, (inquiry) =>
				answer(inquiry, question),
			);
		}
		try {
			return await inTurn(work);
		} finally {
			questions.delete(asking.id);
			// The next question is likely to follow an edit, and should not have to wait for a parser to start.
			if (lastAsked) warmUpParser();
			// Esc stops the indexing too.
			if (questions.size === 0 && lastAsked?.hasWorkLeft && !controller.signal.aborted)
				finishInBackground(lastAsked.place);
		}
	};
}

const functions = {
	map: serving(answerMap),
	impact: serving(answerImpact),
	lookUp: serving(answerLookup, ({ isFolder }) => isFolder),
	cancel: (id: number) => questions.get(id)?.abort(),
};

export type IndexFunctions = typeof functions;

const host = connectToHost<Host>(functions, ["progress", "isWorking"]);
