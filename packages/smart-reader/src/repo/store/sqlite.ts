// SQLite, as Node has it built in since 22.16. Where it does not, a WebAssembly build stands in. That one has no locks
// that are safe between processes, so its databases are kept in memory.
import { fieldsOf } from "@pi-lean/core/text";

type Value = string | number | Uint8Array | null;
export type Row = Record<string, unknown>;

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

function builtIn({ DatabaseSync }: typeof import("node:sqlite")): Sqlite {
	function open(path: string): Database {
		const database = new DatabaseSync(path);
		const prepared = new Map<string, ReturnType<typeof database.prepare>>();
		return {
			exec: (sql) => database.exec(sql),
			query(sql, ...values) {
				const statement = prepared.get(sql) ?? database.prepare(sql);
				prepared.set(sql, statement);
				return statement.all(...values);
			},
			close: () => database.close(),
		};
	}
	return { canOpenFiles: true, open };
}

async function standIn(): Promise<Sqlite> {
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
	const own = await import("node:sqlite").then(builtIn, () => undefined);
	const probe = own?.open(IN_MEMORY);
	const [answer] = probe?.query("SELECT sqlite_compileoption_used('ENABLE_FTS5') AS hasFullTextSearch") ?? [];
	probe?.close();
	return own && answer?.hasFullTextSearch ? own : standIn();
}

const [BUSY, CORRUPT, NOT_A_DATABASE, SQL_ERROR] = [5, 11, 26, 1];

/** The index holds something that was not written to it. */
export class DamagedIndex extends Error {
	override name = "DamagedIndex";
}

/** What an error says about the index's file, if it comes from there. */
export function faultOf(error: unknown): "damaged" | "busy" | "unusable" | undefined {
	if (error instanceof DamagedIndex) return "damaged";
	const { errcode } = fieldsOf(error);
	if (typeof errcode !== "number") return undefined;
	// The lowest byte is the kind of error. A missing table is a plain SQL error.
	const kind = errcode & 0xff;
	if (kind === BUSY) return "busy";
	return [CORRUPT, NOT_A_DATABASE, SQL_ERROR].includes(kind) ? "damaged" : "unusable";
}
