// Opens a repository's index for one piece of work, and deals with an index that cannot be used.
import { mkdirSync, realpathSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hashText, messageOf } from "@pi-lean/core/text";
import {
	isMadeOfRegularFiles,
	listIndexes,
	MAX_INDEX_BYTES,
	pruneIndexes,
	removeIndex,
	tryToRemoveIndex,
} from "./index-folder.ts";
import { type Database, faultOf, IN_MEMORY, loadSqlite, type Sqlite } from "./sqlite.ts";
import { createStore, type Store } from "./store.ts";

/** Each version of the code keeps its own index. A bundle's name tells the version, as it has the content's hash. */
const VERSION = hashText(basename(import.meta.url)).slice(0, 8);
const MAX_BYTES_IN_MEMORY = 200 * 1024 * 1024;
const MAX_ATTEMPTS = 3;
const RETRY_MS = 50;
/** When two processes create an index at once, SQLite can say "busy" without waiting. A slow refusal is final. */
const QUICK_REFUSAL_MS = 1000;

export interface IndexPlace {
	/** The repository, as an absolute path. */
	root: string;
	indexFolder: string;
}

/** `whyNotKept` is set for an index that is only in memory. */
type StoreWork<Result> = (store: Store, whyNotKept?: string) => Promise<Result>;

let sqlite: Sqlite | undefined;
/** The index that replaces an unusable one on disk, until this worker ends. */
let inMemory: { path: string; store: Store; cause: string } | undefined;

/** The index's file. A folder has one index, through whichever symlink it is reached. */
function pathOf({ root, indexFolder }: IndexPlace): string {
	const real = realpathSync(root);
	const name = basename(real).replace(/[^\w-]/g, "");
	return join(indexFolder, `${name.slice(0, 40)}-${hashText(real).slice(0, 16)}.${VERSION}.sqlite`);
}

/** For when `read` has withheld a file: other versions' indexes of the repository would still hold its words. */
export function removeIndexesOfOtherBuilds(place: IndexPlace): void {
	const own = pathOf(place);
	const repositoryPrefix = own.slice(0, own.lastIndexOf(VERSION));
	for (const { path } of listIndexes(place.indexFolder))
		if (path !== own && path.startsWith(repositoryPrefix)) tryToRemoveIndex(path);
}

function openOnDisk(path: string, { indexFolder }: IndexPlace, { open }: Sqlite): Database {
	// An index holds the words of private code.
	mkdirSync(indexFolder, { recursive: true, mode: 0o700 });
	if (!isMadeOfRegularFiles(path)) removeIndex(path);
	pruneIndexes(indexFolder, path);
	const database = open(path);
	try {
		utimesSync(path, new Date(), new Date());
	} catch {
		// Without the new time, the index merely looks unused for longer, and may be pruned sooner.
	}
	return database;
}

/** A damaged index is rebuilt, and an unusable one is replaced by one in memory. So `work` may run more than once. */
export async function withStore<Result>(place: IndexPlace, work: StoreWork<Result>): Promise<Result> {
	sqlite ??= await loadSqlite();
	const path = pathOf(place);
	let cause = `it takes ${process.versions.bun ? "SQLite 3.43" : "Node 22.16"} or later to keep one`;
	let isDamaged = false;
	for (let attempt = 0; attempt < MAX_ATTEMPTS && sqlite.canOpenFiles && inMemory?.path !== path; attempt++) {
		let database: Database | undefined;
		const started = performance.now();
		try {
			if (isDamaged) removeIndex(path);
			database = openOnDisk(path, place, sqlite);
			return await work(createStore(database, MAX_INDEX_BYTES));
		} catch (error) {
			const fault = database ? faultOf(error) : "unusable";
			if (!fault) throw error;
			cause = `${path}: ${messageOf(error)}`;
			isDamaged = fault === "damaged";
			if (fault === "unusable" || (fault === "busy" && performance.now() - started > QUICK_REFUSAL_MS)) break;
		} finally {
			database?.close();
		}
		await sleep(RETRY_MS);
	}
	if (inMemory?.path !== path) {
		inMemory?.store.close();
		inMemory = { path, cause, store: createStore(sqlite.open(IN_MEMORY), MAX_BYTES_IN_MEMORY) };
	}
	return work(inMemory.store, inMemory.cause);
}
