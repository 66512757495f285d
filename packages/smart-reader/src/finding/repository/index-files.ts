// Parses files and saves them to the index.
import { hashText } from "@pi-lean/core/text";
import { readFacts, scanText } from "../facts/read-facts.ts";
import { vocabularyOf } from "../facts/vocabulary.ts";
import type { FileRecord, StoredFile } from "../store/store.ts";
import { isIndexable, type RepoFile, type Repository, textAsDelivered } from "./repository.ts";
import { type TimeBudget, yieldToEventLoop } from "./time-budget.ts";

/** With several files in progress, the parser's thread works on one while this thread splits another into words. */
const FILES_AT_ONCE = 3;
/** Large batches make a tidier index. Small ones keep other processes waiting less. */
const BATCH = { files: 400, bytes: 1_000_000 };

/** Indexes the files in the order given, until this `share` of the time is used up or the index is full. */
export async function indexFiles(repository: Repository, files: readonly RepoFile[], budget: TimeBudget, share = 1) {
	const { store } = repository;
	const wanted = files.filter((file) => !file.isCurrent && isIndexable(file));
	if (wanted.length === 0) return;
	let records: FileRecord[] = [];
	let newStamps: { id: number; stamp: string }[] = [];
	let batchBytes = 0;
	let done = 0;
	let isFull = store.isFull();
	const errors: unknown[] = [];

	function markCurrent(file: RepoFile | undefined, stored: StoredFile | undefined): void {
		if (!file || !stored) return;
		file.stored = stored;
		file.isCurrent = true;
		repository.byId.set(stored.id, file);
	}

	function saveBatch(): void {
		if (records.length + newStamps.length === 0) return;
		for (const [path, stored] of store.save(records, newStamps)) markCurrent(repository.files.get(path), stored);
		records = [];
		newStamps = [];
		batchBytes = 0;
		isFull = store.isFull();
	}

	async function indexFile(file: RepoFile): Promise<void> {
		const { path, stamp } = file;
		// The row is read afresh, since another process may have indexed the file by now.
		const stored = store.fileAt(path);
		const delivered = repository.delivered.get(path);
		const isStampCurrent = stamp !== "" && stored?.stamp === stamp;
		if (!delivered && isStampCurrent) return markCurrent(file, stored);
		// A file that `read` refused or changed is indexed only from `read`'s text, which the next question will ask for.
		if (!delivered && stored && stored.delivery !== "as on disk") return;
		const delivery = delivered?.delivery ?? "as on disk";
		if (!stored && isFull) return;
		const text = textAsDelivered(repository, path);
		if (text === undefined) return;
		const hash = hashText(text);
		if (stored?.delivery === delivery && store.hashOf(stored.id) === hash) {
			newStamps.push({ id: stored.id, stamp });
			return markCurrent(file, stored);
		}
		const scanned = scanText(path, text);
		const facts = await readFacts(scanned, budget.hardStop);
		const vocabulary = vocabularyOf({ ...scanned, ...facts });
		const hasLongLines = repository.withLongLines.has(path);
		const isCode = scanned.family !== undefined;
		records.push({ path, stamp, hash, isCode, hasLongLines, delivery, facts, vocabulary });
		batchBytes += file.bytes;
	}

	// The loops share one iterator, so each file goes to whichever is free.
	const waiting = wanted.values();
	async function indexWaitingFiles(): Promise<void> {
		for (const file of waiting) {
			if (errors.length > 0 || budget.isLate(share)) return;
			await indexFile(file);
			budget.report("indexing", ++done, wanted.length);
			if (errors.length === 0 && (records.length >= BATCH.files || batchBytes >= BATCH.bytes)) saveBatch();
			await yieldToEventLoop(budget);
		}
	}
	function noteError(error: unknown): void {
		const isTimeUp = budget.hardStop.aborted && error === budget.hardStop.reason;
		if (!isTimeUp) errors.push(error);
	}
	await Promise.all(Array.from({ length: FILES_AT_ONCE }, () => indexWaitingFiles().catch(noteError)));
	if (errors.length > 0) throw errors[0];
	saveBatch();
	budget.signal.throwIfAborted();
}
