// Puts questions to the index's worker, which starts with the first one. Nothing here needs pi.

import { isOutside, pathFrom, withForwardSlashes } from "@pi-lean/core/disk";
import { shareStuckParsers } from "@pi-lean/core/outline";
import { idleWorkerStoppers } from "@pi-lean/core/outline/thread";
import { connectToWorker, type WorkerConnection } from "@pi-lean/core/workers";
import type { ImpactQuestion } from "./impact/answer-impact.ts";
import type { Host, IndexFunctions, QuestionInfo } from "./index-worker.ts";
import type { LookupQuestion } from "./lookup/answer-lookup.ts";
import type { MapQuestion } from "./map/answer-map.ts";
import { absoluteOf, rootForFile, rootForFolder } from "./repository/roots.ts";
import { indexFolderIn } from "./store/index-folder.ts";

/** No new work is started after this. That leaves time to answer within three seconds. */
const ANSWER_MS = 2200;
/** The least time for a call's second question, such as the impact of the definition that the first one found. */
const FOLLOW_UP_MS = 600;
/** A worker that gives no sign of work for this long is idle or stuck, and is ended either way. */
const SILENT_SECONDS = 60;
const READS_AT_ONCE = 8;
/** Without limits, V8 lets a worker's garbage grow to hundreds of megabytes. Both are far above the live heap. */
const HEAP = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1024 };

/** One tool call or shell command. Its questions share one listing of the files and one time limit. */
export interface Asker {
	/** The working folder. Paths are shown from here. */
	cwd: string;
	agentFolder: string;
	/** Whether to wait for a complete answer, however long that takes. */
	waits: boolean;
	/** The process ends after this answer, so nothing can be left to the background. */
	exitsAfterAnswer?: boolean;
	signal?: AbortSignal;
	/** The text of a file, given by its absolute path, as `read` delivers it. Nothing if `read` refuses. */
	allowedText(file: string): Promise<string | undefined>;
	onProgress?(text: string): void;
	/** Set when the first question is put. */
	firstQuestion?: { id: number; at: number };
}

interface Connection extends WorkerConnection<IndexFunctions> {
	askers: Map<number, Asker & { root: string }>;
	/** Restarts the count towards `SILENT_SECONDS`. */
	restartWatch(): void;
}

let connection: Connection | undefined;
let lastId = 0;

function connect(): Connection {
	shareStuckParsers();
	const askers: Connection["askers"] = new Map();
	let silentSeconds = 0;
	/** One promise for each of the latest reads. A new read waits for the oldest, which limits how many run at once. */
	const reads: Promise<unknown>[] = [];
	function askRead(id: number, path: string): Promise<string | undefined> {
		const asker = askers.get(id);
		// Returning nothing would count as a refusal, and take the file out of the index.
		if (!asker) throw new Error("The question has ended.");
		return asker.allowedText(absoluteOf(asker.root, path));
	}
	const host: Host = {
		allowedText(id, path) {
			const oldestRead = reads.length < READS_AT_ONCE ? undefined : reads.shift();
			const text = Promise.resolve(oldestRead).then(() => askRead(id, path));
			// The queue keeps only a promise of the read's end, so that the text can be freed.
			reads.push(text.then(restartWatch, restartWatch));
			return text;
		},
		progress: (id, text) => askers.get(id)?.onProgress?.(text),
		// Any message from the worker restarts the watch, so there is nothing more to do.
		isWorking() {},
	};
	const { worker, remote, stop } = connectToWorker<IndexFunctions>(new URL("./index-worker.ts", import.meta.url), {
		name: "The index's thread",
		host,
		eventNames: ["cancel"],
		resourceLimits: HEAP,
		onEnd() {
			if (connection?.askers === askers) connection = undefined;
			clearInterval(watch);
		},
	});
	// Counting ticks, and not clock time, keeps a pi that was suspended from taking its worker for stuck.
	const watch = setInterval(() => ++silentSeconds > SILENT_SECONDS && stop("it stopped answering"), 1000).unref();
	function restartWatch(): void {
		silentSeconds = 0;
	}
	worker.on("message", restartWatch);
	return { worker, remote, askers, restartWatch, stop };
}

/** Ends the worker, with whatever it was indexing in the background. What it has saved stays. */
export async function stopIndexing(): Promise<void> {
	if (connection?.askers.size === 0) await connection.stop("it was stopped");
}

idleWorkerStoppers.add(stopIndexing);

/** Puts one question, and rejects at once if the signal aborts. */
async function askIndex<Answer>(
	asker: Asker,
	root: string,
	ask: (index: Connection["remote"], info: QuestionInfo) => Promise<Answer>,
): Promise<Answer> {
	const { cwd, agentFolder, waits, exitsAfterAnswer = false, signal } = asker;
	signal?.throwIfAborted();
	connection ??= connect();
	const { worker, remote: index, askers } = connection;
	// The time that the worker has been idle must not count against this question.
	connection.restartWatch();
	const id = ++lastId;
	asker.firstQuestion ??= { id, at: Date.now() };
	const first = asker.firstQuestion;
	const fromCwd = pathFrom(cwd, root);
	const shown = isOutside(fromCwd) ? withForwardSlashes(root) : fromCwd;
	const info = {
		id,
		firstId: first.id,
		root,
		indexFolder: indexFolderIn(agentFolder),
		shownRoot: shown && `${shown.replace(/\/$/, "")}/`,
		exitsAfterAnswer,
		env: { ...process.env },
		deadline: waits ? undefined : Math.max(first.at + ANSWER_MS, Date.now() + FOLLOW_UP_MS),
	};
	askers.set(id, { ...asker, root });
	// The worker keeps the process alive only while a question waits for it.
	worker.ref();
	let onAbort = () => {};
	try {
		return await new Promise<Answer>((resolve, reject) => {
			onAbort = () => {
				void index.cancel(id);
				reject(signal?.reason);
			};
			signal?.addEventListener("abort", onAbort, { once: true });
			ask(index, info).then(resolve, reject);
		});
	} finally {
		signal?.removeEventListener("abort", onAbort);
		askers.delete(id);
		if (askers.size === 0) worker.unref();
	}
}

/** A folder in which the project has no files is an ignored one, such as a dependency, and gets an index of its own. */
async function askAboutFolder<Answer extends { hasNoFiles: boolean }>(
	{ cwd }: Asker,
	folder: string,
	ask: (root: string, path: string) => Promise<Answer>,
): Promise<Answer> {
	const root = rootForFolder(folder, cwd);
	const answer = await ask(root, pathFrom(root, folder));
	return answer.hasNoFiles && root !== folder ? ask(folder, "") : answer;
}

// The three functions below take an absolute path.

export const askForMap = (asker: Asker, folder: string, question: Omit<MapQuestion, "folder">) =>
	askAboutFolder(asker, folder, (root, path) =>
		askIndex(asker, root, (index, info) => index.map(info, { ...question, folder: path })),
	);

/** Nothing if the file does not define the symbol. `mostAffected` has absolute paths. */
export async function askForImpact(asker: Asker, file: string, question: Omit<ImpactQuestion, "file">) {
	const { root, path } = rootForFile(file, asker.cwd);
	const { impact, whyNotKept } = await askIndex(asker, root, (index, info) =>
		index.impact(info, { ...question, file: path }),
	);
	return impact && { ...impact, whyNotKept, mostAffected: impact.mostAffected.map((each) => absoluteOf(root, each)) };
}

/** The matches have absolute paths. */
export async function askWhereDefined(asker: Asker, start: string, question: Omit<LookupQuestion, "path">) {
	async function ask(root: string, path: string) {
		const answer = await askIndex(asker, root, (index, info) => index.lookUp(info, { ...question, path }));
		for (const match of answer.found.flatMap(({ matches }) => matches)) match.file = absoluteOf(root, match.file);
		return answer;
	}
	if (question.isFolder) return askAboutFolder(asker, start, ask);
	const { root, path } = rootForFile(start, asker.cwd);
	return ask(root, path);
}
