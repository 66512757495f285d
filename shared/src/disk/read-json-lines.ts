import { closeSync, readSync, statSync } from "node:fs";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { hashText, tryParseJson } from "../text/index.ts";
import { openRegularFile } from "./regular-file.ts";

const NEWLINE = 10;
const CHUNK_BYTES = 1 << 18;
const SIGNATURE_SAMPLE_BYTES = 4096;

/** Where a line stands in its file, in bytes. */
export type LinePlace = [start: number, length: number];

/**
 * Calls `onLine` with each parsed line from byte `start` on, or with undefined for one that is not JSON. White space, a
 * CR and a byte order mark around a line do no harm. The result's `end` is the byte offset that was reached. Another
 * process may still be writing a last line that is not JSON, so `end` stops before such a line.
 *
 * Lines are split at the newline byte, because readline would also split at U+2028, which JSON allows in a string.
 */
export async function readJsonLines(
	path: string,
	start: number,
	onLine: (value: unknown, place: LinePlace) => void,
): Promise<{ end: number; isUnfinished: boolean }> {
	const descriptor = openRegularFile(path);
	// The one buffer starts at the file's offset `end`, and its first `tail` bytes are an unfinished line.
	let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
	let end = start;
	let tail = 0;
	try {
		for (;;) {
			if (tail === buffer.length) buffer = Buffer.concat([buffer], 2 * tail);
			const bytesRead = readSync(descriptor, buffer, tail, Math.min(CHUNK_BYTES, buffer.length - tail), end + tail);
			if (bytesRead === 0) break;
			const bytes = buffer.subarray(0, tail + bytesRead);
			let from = 0;
			for (let to = bytes.indexOf(NEWLINE, tail); to !== -1; to = bytes.indexOf(NEWLINE, from)) {
				const text = bytes.toString("utf8", from, to).trim();
				if (text) onLine(tryParseJson(text), [end + from, to - from]);
				from = to + 1;
			}
			tail = from > 0 ? bytes.copy(buffer, 0, from) : bytes.length;
			end += from;
			await yieldToEventLoop();
		}
	} finally {
		closeSync(descriptor);
	}
	const text = buffer.toString("utf8", 0, tail).trim();
	const value = tryParseJson(text);
	if (value === undefined) return { end, isUnfinished: text !== "" };
	onLine(value, [end, tail]);
	return { end: end + tail, isUnfinished: false };
}

/** Returns fewer bytes if the file ends sooner. */
function readBytesAt(path: string, [start, length]: LinePlace): Buffer {
	const descriptor = openRegularFile(path);
	try {
		const bytes = Buffer.allocUnsafe(length);
		return bytes.subarray(0, readSync(descriptor, bytes, 0, length, start));
	} finally {
		closeSync(descriptor);
	}
}

/** Parses the first line with any text in this part of a file. Returns undefined if that line is not JSON. */
export const readJsonLineAt = (path: string, place: LinePlace): unknown =>
	tryParseJson(readBytesAt(path, place).toString().trimStart().split("\n", 1)[0] ?? "");

/**
 * Identifies a file as it was read up to the byte offset `end`. Appending leaves the signature as it is. A rewrite
 * changes the file's first bytes, or those just before `end`.
 */
export function signatureUpTo(path: string, end: number): string {
	const length = Math.min(end, SIGNATURE_SAMPLE_BYTES);
	const samples = [0, end - length].map((start) => readBytesAt(path, [start, length]).toString("latin1"));
	return hashText([statSync(path).ino, ...samples].join(" "));
}
