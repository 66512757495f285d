// The way to the index's worker. Nothing starts before the first question, and nothing here needs pi.
import { sep } from "node:path";
import { shareStuckParsers } from "@pi-lean/core/outline";
import { idleWorkerStoppers } from "@pi-lean/core/outline/thread";
import { connectToWorker, type WorkerConnection } from "@pi-lean/core/workers";
import type { ImpactQuestion } from "./impact/answer-impact.ts";
import type { Asking, Host, IndexFunctions } from "./index-worker.ts";
import type { LookupQuestion } from "./lookup/answer-lookup.ts";
import type { MapQuestion } from "./map/answer-map.ts";
import { absoluteOf, isOutside, pathFrom, rootForFile, rootForFolder } from "./repository/roots.ts";
import { indexFolderIn } from "./store/index-folder.ts";

/** No new work is started after this. That leaves time to answer within three seconds. */
const ANSWER_MS = 2200;
/** A question that follows from an answer gets at least this long. */
const FOLLOW_UP_MS = 600;
/** A worker that gives no sign of work for this long is idle or stuck, and is ended either way. */
const SILENT_SECONDS = 60;
const READS_AT_ONCE = 8;
/** Left to itself, V8 lets a worker's garbage grow to hundreds of megabytes. Both limits are far above what is in use. */
const HEAP = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1024 };

/** The questions of one asker follow each other at once, so they share one look at the files and one time limit. */
export interface Asker {
	/** The working folder. Paths are shown from here. */
	cwd: string;
	agentFolder: string;
	/** To have a whole answer, however long that takes. */
	waits: boolean;
	/** The process ends after this answer, so nothing can be left to the background. */
	isLastQuestion?: boolean;
	signal?: AbortSignal;
	/** The text of a file, by its absolute path, as it may be shown. Nothing if it may not. */
	allowedText(file: string): Promise<string | undefined>;
	onProgress?(text: string): void;
}

interface Connection extends WorkerConnection<IndexFunctions> {
	askers: Map<number, Asker & { root: string }>;
	/** Starts the count of silent seconds again. */
	restartWatch(): void;
}

let connection: Connection | undefined;
let lastId = 0;
const firstQuestions = new WeakMap<Asker, { id: number; at: number }>();

function connect(): Connection {
	shareStuckParsers();
	const askers: Connection["askers"] = new Map();
	let silentSeconds = 0;
	const reads: Promise<unknown>[] = [];
	function askRead(id: number, path: string): Promise<string | undefined> {
		const asker = askers.get(id);
		// To return nothing would mean a refusal, and take the file out of the index.
		if (!asker) throw new Error("The question has ended.");
		return asker.allowedText(absoluteOf(asker.root, path));
	}
	const host: Host = {
		allowedText(id, path) {
			const turn = reads.length < READS_AT_ONCE ? undefined : reads.shift();
			const text = Promise.resolve(turn).then(() => askRead(id, path));
			// Only the end of the read is kept, and not its text.
			reads.push(text.then(restartWatch, restartWatch));
			return text;
		},
		progress: (id, text) => askers.get(id)?.onProgress?.(text),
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
	// Ticks are counted, and not the time, so that a pi that was suspended does not take its worker for stuck.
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
	ask: (index: Connection["remote"], asking: Asking) => Promise<Answer>,
): Promise<Answer> {
	const { cwd, agentFolder, waits, isLastQuestion = false, signal } = asker;
	signal?.throwIfAborted();
	connection ??= connect();
	const { worker, remote: index, askers } = connection;
	// The time that it has been idle must not count against this question.
	connection.restartWatch();
	const id = ++lastId;
	const first = firstQuestions.get(asker) ?? { id, at: Date.now() };
	firstQuestions.set(asker, first);
	const fromCwd = pathFrom(cwd, root);
	const shown = isOutside(fromCwd) ? root.split(sep).join("/") : fromCwd;
	const asking = {
		id,
		firstId: first.id,
		root,
		indexFolder: indexFolderIn(agentFolder),
		shownRoot: shown && `${shown.replace(/\/$/, "")}/`,
		isLastQuestion,
		env: { ...process.env },
		deadline: waits ? undefined : Math.max(first.at + ANSWER_MS, Date.now() + FOLLOW_UP_MS),
	};
	askers.set(id, { ...asker, root });
	// It keeps the process alive only while someone waits for it.
	worker.ref();
	let onAbort = () => {};
	try {
		return await new Promise<Answer>((resolve, reject) => {
			onAbort = () => {
				void index.cancel(id);
				reject(signal?.reason);
			};
			signal?.addEventListener("abort", onAbort, { once: true });
			ask(index, asking).then(resolve, reject);
		});
	} finally {
		signal?.removeEventListener("abort", onAbort);
		askers.delete(id);
		if (askers.size === 0) worker.unref();
	}
}

/** If the project's list has no file in the folder, it is an ignored one, such as a dependency, and gets its own index. */
async function askAboutFolder<Answer extends { hasNoFiles: boolean }>(
	{ cwd }: Asker,
	folder: string,
	ask: (root: string, path: string) => Promise<Answer>,
): Promise<Answer> {
	const root = rootForFolder(folder, cwd);
	const answer = await ask(root, pathFrom(root, folder));
	return answer.hasNoFiles && root !== folder ? ask(folder, "") : answer;
}

// Each of these takes an absolute path.

export const askForMap = (asker: Asker, folder: string, question: Omit<MapQuestion, "folder">) =>
	askAboutFolder(asker, folder, (root, path) =>
		askIndex(asker, root, (index, asking) => index.map(asking, { ...question, folder: path })),
	);

/** Nothing if the file does not define the symbol. `mostAffected` has absolute paths. */
export async function askForImpact(asker: Asker, file: string, question: Omit<ImpactQuestion, "file">) {
	const { root, path } = rootForFile(file, asker.cwd);
	const { impact, whyNotKept } = await askIndex(asker, root, (index, asking) =>
		index.impact(asking, { ...question, file: path }),
	);
	return impact && { ...impact, whyNotKept, mostAffected: impact.mostAffected.map((each) => absoluteOf(root, each)) };
}

/** The matches have absolute paths. */
export async function askWhereDefined(asker: Asker, start: string, question: Omit<LookupQuestion, "path">) {
	async function ask(root: string, path: string) {
		const answer = await askIndex(asker, root, (index, asking) => index.lookUp(asking, { ...question, path }));
		for (const match of answer.found.flatMap(({ matches }) => matches)) match.file = absoluteOf(root, match.file);
		return answer;
	}
	if (question.isFolder) return askAboutFolder(asker, start, ask);
	const { root, path } = rootForFile(start, asker.cwd);
	return ask(root, path);
}
