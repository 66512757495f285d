// Appends to a file that several processes share. The file is opened each time, so that deleting it takes effect at once.
import { closeSync, constants, fstatSync, openSync, readSync, writeSync } from "node:fs";

const { O_APPEND, O_CREAT, O_NONBLOCK = 0, O_RDWR } = constants;
const NEWLINE = 10;
/** Long enough for another process to finish a write that it has begun, also if it must wait for a processor. */
const WAIT_FOR_WRITER_MS = 500;
const POLL_MS = 2;

/** Whether the last line was left unfinished, as by a crash. New records must then start on a line of their own. */
function endsMidLine(file: number): boolean {
	for (let waited = 0; waited < WAIT_FOR_WRITER_MS; waited += POLL_MS) {
		const { size, mtimeMs } = fstatSync(file);
		const last = Buffer.alloc(1, NEWLINE);
		if (size > 0) readSync(file, last, 0, 1, size - 1);
		if (last[0] === NEWLINE) return false;
		// The file has not changed for so long that no other process is still writing the line.
		if (Date.now() - mtimeMs > WAIT_FOR_WRITER_MS) break;
		// This only sleeps: nothing ever wakes the wait.
		Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
	}
	return true;
}

/** Appends in a single write, so that another pi's lines cannot land in between. Returns the file's earlier size. */
export function appendJsonLines(path: string, records: readonly object[]): number {
	const file = openSync(path, O_RDWR | O_APPEND | O_CREAT | O_NONBLOCK, 0o600);
	try {
		const { size } = fstatSync(file);
		const lines = records.map((record) => `${JSON.stringify(record)}\n`).join("");
		const bytes = Buffer.from(endsMidLine(file) ? `\n${lines}` : lines);
		if (writeSync(file, bytes) < bytes.length) throw new Error("the disk is full");
		return size;
	} finally {
		closeSync(file);
	}
}
