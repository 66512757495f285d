// Uses the runtime's own SQLite: Node's since 22.16, or Bun's, which has the same interface. Older runtimes get a
// WebAssembly build. Its locks are not safe between processes, so its databases stay in memory.
import { fieldsOf, getOrInsert } from "@pi-lean/core/text";

type Value = string | number | Uint8Array | null;
type Row = Record<string, unknown>;

export interface Database {
	exec(sql: string): void;
	/** Runs one statement, and returns its rows. */
	query(sql: string, ...values: Value[]): Row[];
	close(): void;
}

export const IN_MEMORY = ":memory:";

export interface Sqlite {
	canOpenFiles: boolean;
	open(path: string): Database;
}

interface Statement {
	all(...values: Value[]): Row[];
	/** Only Bun has this method. Bun keeps the file open until every statement is finalized. */
	finalize?(): void;
}

type BuiltInDatabase = new (path: string) => Pick<Database, "exec" | "close"> & { prepare(sql: string): Statement };

/** In a variable, so that neither the compiler nor the bundler looks for it. */
const BUN_SQLITE: string = "bun:sqlite";

const importBuiltIn = async (): Promise<BuiltInDatabase> =>
	process.versions.bun ? (await import(BUN_SQLITE)).Database : (await import("node:sqlite")).DatabaseSync;

function wrapBuiltIn(BuiltInDatabase: BuiltInDatabase): Sqlite {
	function open(path: string): Database {
		const database = new BuiltInDatabase(path);
		const prepared = new Map<string, Statement>();
		return {
			exec: (sql) => database.exec(sql),
			query: (sql, ...values) => getOrInsert(prepared, sql, () => database.prepare(sql)).all(...values),
			close() {
				for (const statement of prepared.values()) statement.finalize?.();
				database.close();
			},
		};
	}
	return { canOpenFiles: true, open };
}

async function loadWasmSqlite(): Promise<Sqlite> {
	const { default: sqlite } = await import("node-sqlite3-wasm");
	function open(): Database {
		const database = new sqlite.Database();
		return {
			exec: (sql) => database.exec(sql),
			query: (sql, ...values) => database.all(sql, values),
			close: () => database.close(),
		};
	}
	return { canOpenFiles: false, open };
}

export async function loadSqlite(): Promise<Sqlite> {
	try {
		const builtIn = wrapBuiltIn(await importBuiltIn());
		// Early Node has no full-text search. Bun on macOS uses the system's SQLite, which may lack `contentless_delete`.
		const probe = builtIn.open(IN_MEMORY);
		probe.exec("CREATE VIRTUAL TABLE probe USING fts5(terms, content='', contentless_delete=1)");
		probe.close();
		return builtIn;
	} catch {
		return loadWasmSqlite();
	}
}

const SQL_ERROR = 1;
const BUSY = 5;
const CORRUPT = 11;
const NOT_A_DATABASE = 26;

export class DamagedIndex extends Error {
	override name = "DamagedIndex";
}

/** Classifies an error that comes from the index's database. Nothing for any other error. */
export function faultOf(error: unknown): "damaged" | "busy" | "unusable" | undefined {
	if (error instanceof DamagedIndex) return "damaged";
	const { errcode: codeOfNode, errno, name } = fieldsOf(error);
	const errcode = name === "SQLiteError" ? errno : codeOfNode;
	if (typeof errcode !== "number") return undefined;
	// The lowest byte is the kind of error. A missing table is a plain SQL error.
	const kind = errcode & 0xff;
	if (kind === BUSY) return "busy";
	return [CORRUPT, NOT_A_DATABASE, SQL_ERROR].includes(kind) ? "damaged" : "unusable";
}
