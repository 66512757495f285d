// The tables of one repository's index. Each write is a transaction, and overwrites any existing row, so that any
// number of processes can work on the same index.
import { deflateSync, inflateSync } from "node:zlib";
import type { Import } from "@pi-lean/core/outline";
import type { Facts } from "../facts/read-facts.ts";
import { FIELDS, type Field, type Links, type Vocabulary } from "../facts/vocabulary.ts";
import { namesIn } from "../facts/words.ts";
import { DamagedIndex, type Database } from "./sqlite.ts";

/** The full-text tables keep no text, only which file has which word. */
const SEARCH_OPTIONS = `content='', contentless_delete=1, tokenize="ascii tokenchars '_'"`;
/** `unerased` gets a row when `read` refuses or changes an indexed file, and loses it once the old words are gone. */
const TABLES = `
	CREATE TABLE IF NOT EXISTS files (
		id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, stamp TEXT, hash TEXT, isCode INTEGER,
		isGenerated INTEGER, isUnparsed INTEGER, hasLongLines INTEGER, delivery TEXT, isInGraph INTEGER
	);
	CREATE TABLE IF NOT EXISTS facts (id INTEGER PRIMARY KEY, imports BLOB, links BLOB, rest BLOB);
	CREATE TABLE IF NOT EXISTS unerased (id INTEGER PRIMARY KEY AUTOINCREMENT);
	CREATE TABLE IF NOT EXISTS graph (id INTEGER PRIMARY KEY, importance REAL, node BLOB);
	CREATE VIRTUAL TABLE IF NOT EXISTS names USING fts5(defined, code, other, detail=column, ${SEARCH_OPTIONS});
	${FIELDS.map((field) => `CREATE VIRTUAL TABLE IF NOT EXISTS ${field}_terms USING fts5(terms, ${SEARCH_OPTIONS});`).join("")}
	PRAGMA user_version = 1;`;
const SEARCH_TABLES = ["names", ...FIELDS.map((field) => `${field}_terms`)];
/** How long to wait for another process's write. One takes well under a second. */
const BUSY_MS = 2000;
const PAGES_MERGED_AT_ONCE = 200;
const BYTES_IN_USE =
	"SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";

/** What `read` last did with a file. The index holds the delivered text, which is empty for a refusal. */
export type Delivery = "as on disk" | "changed" | "refused";

/** The columns of a file's row that are loaded for every question to the index. */
export interface StoredFile {
	id: number;
	/** Changes whenever the file does. Empty if the file had only just been written. */
	stamp: string;
	isCode: boolean;
	isGenerated: boolean;
	isUnparsed: boolean;
	hasLongLines: boolean;
	delivery: Delivery;
	/** The graph was made from this version of the file. */
	isInGraph: boolean;
}

export interface FileRecord extends Pick<StoredFile, "stamp" | "isCode" | "hasLongLines" | "delivery"> {
	path: string;
	hash: string;
	facts: Facts;
	vocabulary: Vocabulary;
}

/** A file's place in the graph of references. */
export interface GraphNode {
	/** The ids of the files that it uses most, each with its share. */
	uses: [id: number, share: number][];
	/** How many other files use each of its most used names. */
	useCountsByName: [name: string, files: number][];
}

type FileRow = [path: string, id: number, stamp: string, delivery: Delivery, ...flags: number[]];

export type NameColumn = keyof Vocabulary["names"];

/** Most packed values are small, and zlib takes a new buffer of this size for each. */
const ZLIB_CHUNK_BYTES = 2048;

/** zlib's checksum also detects damage that SQLite does not check for. */
const pack = (value: unknown): Uint8Array =>
	deflateSync(JSON.stringify(value), { level: 1, memLevel: 6, chunkSize: ZLIB_CHUNK_BYTES });

function unpack<Value>(blob: unknown): Value | undefined {
	if (!(blob instanceof Uint8Array)) return undefined;
	try {
		return JSON.parse(inflateSync(blob, { chunkSize: ZLIB_CHUNK_BYTES }).toString());
	} catch {
		throw new DamagedIndex("a record does not match its checksum");
	}
}

export type Store = ReturnType<typeof createStore>;

export function createStore(database: Database, maxBytes: number) {
	const { exec, query } = database;
	const oneValue = (sql: string, ...values: (string | number | null)[]) =>
		Object.values(query(sql, ...values)[0] ?? {})[0];

	/** One column of the matching rows. One value of JSON is read several times as fast as thousands of rows. */
	const listOf = <Item>(column: string, from: string, ...values: string[]): Item[] =>
		JSON.parse(String(oneValue(`SELECT json_group_array(${column}) FROM ${from}`, ...values)));
	const idsMatching = (table: string, match: string) =>
		listOf<number>("rowid", `${table} WHERE ${table} MATCH ?`, match);

	function inTransaction(work: () => void): void {
		exec("BEGIN IMMEDIATE");
		work();
		// After an error the database is closed, which rolls back.
		exec("COMMIT");
	}

	function forgetWords(id: number): void {
		for (const table of SEARCH_TABLES) query(`DELETE FROM ${table} WHERE rowid = ?`, id);
	}

	/** Called when `read` withholds an indexed file: its old words must be erased from the disk, and from the graph. */
	function noteWithheld(id: number, delivery: Delivery): void {
		exec("INSERT INTO unerased DEFAULT VALUES");
		const wasInGraph = query("DELETE FROM graph WHERE id = ? RETURNING id", id).length > 0;
		// The refused file's references have shaped the importance of the others, so the whole graph is out of date.
		if (wasInGraph && delivery === "refused") exec("UPDATE files SET isInGraph = 0");
	}

	/**
	 * Deleting a row of a full-text table only marks its words as deleted. Merging the table into one segment drops
	 * them. In a large index the merge rewrites much of the file, so the caller can pause or stop after each step.
	 */
	function* erasingSteps(): Generator<void> {
		const lastUnerased = oneValue("SELECT max(id) FROM unerased");
		if (typeof lastUnerased !== "number") return;
		const changes = () => Number(oneValue("SELECT total_changes()"));
		for (const table of SEARCH_TABLES) {
			let before: number;
			// A merge that changes fewer than two rows is SQLite's sign that nothing is left to merge.
			do {
				before = changes();
				exec(`INSERT INTO ${table} (${table}, rank) VALUES ('merge', -${PAGES_MERGED_AT_ONCE})`);
				yield;
			} while (changes() - before >= 2);
		}
		// The write-ahead log holds the words too.
		const isLogInUse = oneValue("PRAGMA wal_checkpoint(TRUNCATE)") === 1;
		if (!isLogInUse) query("DELETE FROM unerased WHERE id <= ?", lastUnerased);
	}

	function filesWhere(condition: string, ...values: string[]): Map<string, StoredFile> {
		const columns = "path, id, stamp, delivery, isCode, isGenerated, isUnparsed, hasLongLines, isInGraph";
		const rows = listOf<FileRow>(`json_array(${columns})`, `files WHERE ${condition}`, ...values);
		const files = new Map<string, StoredFile>();
		for (const [path, id, stamp, delivery, code, generated, unparsed, longLines, inGraph] of rows) {
			const ofText = { isCode: !!code, isGenerated: !!generated, isUnparsed: !!unparsed, hasLongLines: !!longLines };
			files.set(path, { id, stamp, delivery, isInGraph: !!inGraph, ...ofText });
		}
		return files;
	}

	const fileAt = (path: string) => filesWhere("path = ?", path).get(path);

	function insert({ path, stamp, hash, isCode, hasLongLines, delivery, facts, vocabulary }: FileRecord): void {
		const { names, terms, links } = vocabulary;
		// A file keeps its id, so that another process's question, and the graph, can go on using it.
		const knownId = fileAt(path)?.id ?? null;
		if (knownId !== null) forgetWords(knownId);
		if (knownId !== null && delivery !== "as on disk") noteWithheld(knownId, delivery);
		const flags = [isCode, facts.isGenerated, facts.failure !== undefined, hasLongLines].map(Number);
		const intoFiles = "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0) RETURNING id";
		const id = Number(oneValue(intoFiles, knownId, path, stamp, hash, ...flags, delivery));
		const { imports, ...rest } = facts;
		query("INSERT OR REPLACE INTO facts VALUES (?, ?, ?, ?)", id, pack(imports), pack(links), pack(rest));
		const intoNames = "INSERT INTO names (rowid, defined, code, other) VALUES (?, ?, ?, ?)";
		query(intoNames, id, names.defined, names.code, names.other);
		for (const field of FIELDS) query(`INSERT INTO ${field}_terms (rowid, terms) VALUES (?, ?)`, id, terms[field]);
	}

	// An index can be rebuilt, so writes do not wait for the disk. Killing the process still does not corrupt it.
	exec(`PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA synchronous = OFF; PRAGMA journal_size_limit = 16000000`);
	// Free pages are overwritten, since they may hold words that must later be gone.
	exec("PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY");
	if (oneValue("PRAGMA user_version") === 0) {
		exec("PRAGMA journal_mode = WAL");
		inTransaction(() => exec(TABLES));
	}

	return {
		close: database.close,
		hasWordsToErase: (): boolean => oneValue("SELECT 1 FROM unerased") !== undefined,
		erasingSteps,
		allFiles: () => filesWhere("1"),
		fileAt,
		hashOf: (id: number) => oneValue("SELECT hash FROM files WHERE id = ?", id),
		isFull: () => Number(oneValue(BYTES_IN_USE)) >= maxBytes,

		/** Adds or replaces files, and renews the stamps of files whose text has not changed. */
		save(records: FileRecord[], renewed: { id: number; stamp: string }[]): Map<string, StoredFile | undefined> {
			const saved = new Map<string, StoredFile | undefined>();
			inTransaction(() => {
				for (const record of records) insert(record);
				for (const { path } of records) saved.set(path, fileAt(path));
				for (const { id, stamp } of renewed) query("UPDATE files SET stamp = ? WHERE id = ?", stamp, id);
			});
			return saved;
		},

		remove(ids: number[]): void {
			inTransaction(() => {
				for (const id of ids) {
					forgetWords(id);
					for (const table of ["files", "facts", "graph"]) query(`DELETE FROM ${table} WHERE id = ?`, id);
				}
			});
		},

		importsOf: (id: number) => unpack<Import[]>(oneValue("SELECT imports FROM facts WHERE id = ?", id)),
		linksOf: (id: number) => unpack<Links>(oneValue("SELECT links FROM facts WHERE id = ?", id)),

		/** With a `hash`, returns nothing if the facts come from a different text. */
		factsOf(id: number, hash?: string): Facts | undefined {
			const [row] = query("SELECT hash, imports, rest FROM facts JOIN files USING (id) WHERE id = ?", id);
			if (hash !== undefined && row?.hash !== hash) return undefined;
			const rest = unpack<Omit<Facts, "imports">>(row?.rest);
			return rest && { ...rest, imports: unpack<Import[]>(row?.imports) ?? [] };
		},

		/** The files that have every word of the name, whatever its case, in one of the columns. An operator has no words. */
		withName(name: string, ...columns: NameColumn[]): number[] {
			const conditions = namesIn(name).map((word) => `{${columns.join(" ")}}: "${word}"`);
			return conditions.length > 0 ? idsMatching("names", conditions.join(" AND ")) : [];
		},

		/** The files that define a name with the prefix `start`, whatever its case. */
		definingStart: (start: string): number[] => idsMatching("names", `defined: "${start}"*`),

		/**
		 * The files that have a term in a field, each with how strongly it does, from 0 to 1. That is its BM25 score
		 * without the term's rarity, which SQLite would judge by the part of the repository that is indexed.
		 */
		strengthsOf(field: Field, term: string): [id: number, strength: number][] {
			const table = `${field}_terms`;
			const matching = `FROM ${table} WHERE ${table} MATCH ?`;
			// With a huge weight, BM25 gives the highest score that any file can get for this term.
			const bestPossible = Number(oneValue(`SELECT bm25(${table}, 1e12) ${matching} LIMIT 1`, `"${term}"`));
			const rows = query(`SELECT rowid, bm25(${table}) AS score ${matching}`, `"${term}"`);
			return rows.map(({ rowid, score }) => [Number(rowid), Number(score) / bestPossible]);
		},

		withTermInText: (term: string): number[] => idsMatching("text_terms", `"${term}"`),

		/** The first terms of the files' texts that have the prefix `start`, which must be in ASCII letters. */
		termsStartingWith(start: string): string[] {
			exec("CREATE VIRTUAL TABLE IF NOT EXISTS temp.vocabulary USING fts5vocab(main, text_terms, row)");
			const sql = "SELECT term FROM temp.vocabulary WHERE term >= ? AND term < ? LIMIT 200";
			// In ASCII, `{` comes just after `z`.
			return query(sql, start, `${start}{`).map(({ term }) => String(term));
		},

		importances: () => new Map(listOf<[id: number, importance: number]>("json_array(id, importance)", "graph")),
		graphNodeOf: (id: number) => unpack<GraphNode>(oneValue("SELECT node FROM graph WHERE id = ?", id)),

		saveGraph(nodes: { id: number; importance: number; node: GraphNode }[]): void {
			inTransaction(() => {
				for (const { id, importance, node } of nodes) {
					query("INSERT OR REPLACE INTO graph VALUES (?, ?, ?)", id, importance, pack(node));
					query("UPDATE files SET isInGraph = 1 WHERE id = ?", id);
				}
			});
		},
	};
}
