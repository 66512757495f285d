// A last line without its end is either torn, or still being written by another process.
import { appendFileSync, mkdtempSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { appendJsonLines } from "../src/disk/index.ts";
import { DAY_MS } from "../src/text/index.ts";

/** Appends to a log that ends in half a line. `duringWait` takes the place of each wait, so no clock decides. */
function appendAfterHalfLine({ writtenAt, duringWait = () => {} }) {
	const folder = mkdtempSync(join(tmpdir(), "append-"));
	onTestFinished(() => rmSync(folder, { recursive: true }));
	const log = join(folder, "log.jsonl");
	appendFileSync(log, '{"first":');
	utimesSync(log, new Date(writtenAt), new Date(writtenAt));
	let waitedMs = 0;
	const wait = vi.spyOn(Atomics, "wait").mockImplementation((_cells, _index, _value, ms) => {
		waitedMs += ms;
		duringWait(log, waitedMs);
	});
	onTestFinished(() => wait.mockRestore());
	appendJsonLines(log, [{ second: 2 }]);
	return { text: readFileSync(log, "utf8"), waitedMs };
}

/** A time that still counts as just now, however long the test is held up. */
const recently = () => Date.now() + DAY_MS;

test("a writer that has lost its processor in the middle of a line is waited for", () => {
	const duringWait = (log, waitedMs) => waitedMs >= 100 && appendFileSync(log, "1}\n");
	expect(appendAfterHalfLine({ writtenAt: recently(), duringWait }).text).toBe('{"first":1}\n{"second":2}\n');
});

test("a writer that never finishes is given half a second", () => {
	expect(appendAfterHalfLine({ writtenAt: recently() })).toEqual({ text: '{"first":\n{"second":2}\n', waitedMs: 500 });
});

test("a line that was torn long ago is not waited for", () => {
	const writtenAt = Date.now() - DAY_MS;
	expect(appendAfterHalfLine({ writtenAt })).toEqual({ text: '{"first":\n{"second":2}\n', waitedMs: 0 });
});
