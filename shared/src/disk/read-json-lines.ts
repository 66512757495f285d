import { closeSync, createReadStream, readSync } from "node:fs";
import { openRegularFile } from "./regular-file.ts";

const NEWLINE = 10;
const CHUNK_BYTES = 1 << 18;

/** Where a line stands in its file, in bytes. */
export type LinePlace = [start: number, length: number];

function parseLine(line: string): unknown {
	try {
		return JSON.parse(line);
	} catch {
		return undefined;
	}
}

/**
 * Calls `onLine` with each parsed line from byte `start` on, or with undefined for one that is not JSON. White space, a
 * CR and a byte order mark around a line do no harm. It returns the byte offset that it reached as `end`. A last line
 * that is not JSON may still be being written, so `end` stops before it.
 *
 * It splits at the newline byte, because readline would also split at U+2028, which JSON allows in a string.
 */
export async function readJsonLines(
	path: string,
	start: number,
	onLine: (value: unknown, place: LinePlace) => void,
): Promise<{ end: number; isUnfinished: boolean }> {
	let end = start;
	let unfinishedLine: Buffer[] = [];
	for await (const chunk of createReadStream(path, { fd: openRegularFile(path), start, highWaterMark: CHUNK_BYTES })) {
		const afterLastNewline = chunk.lastIndexOf(NEWLINE) + 1;
		if (afterLastNewline > 0) {
			const bytes = Buffer.concat([...unfinishedLine, chunk.subarray(0, afterLastNewline)]);
			unfinishedLine = [];
			for (let from = 0; from < bytes.length; ) {
				const to = bytes.indexOf(NEWLINE, from);
				const text = bytes.toString("utf8", from, to).trim();
				if (text) onLine(parseLine(text), [end + from, to - from]);
				from = to + 1;
			}
			end += bytes.length;
		}
		unfinishedLine.push(chunk.subarray(afterLastNewline));
	}
	const last = Buffer.concat(unfinishedLine);
	const text = last.toString().trim();
	const value = parseLine(text);
	if (value === undefined) return { end, isUnfinished: text !== "" };
	onLine(value, [end, last.length]);
	return { end: end + last.length, isUnfinished: false };
}

/** Returns fewer bytes if the file ends sooner. */
export function readBytesAt(path: string, [start, length]: LinePlace): Buffer {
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
	parseLine(readBytesAt(path, place).toString().trimStart().split("\n", 1)[0] ?? "");
