import { createReadStream } from "node:fs";
import { openRegularFile } from "./regular-file.ts";

const NEWLINE = 10;
const CHUNK_BYTES = 1 << 18;

/** Undefined for what is not JSON. White space, a CR and a byte order mark around it do no harm. */
function parseLine(line: string): unknown {
	try {
		return JSON.parse(line);
	} catch {
		return undefined;
	}
}

/**
 * Calls `onLine` with each parsed line from byte `start` on, and returns the byte offset that it reached as `end`. A
 * last line that is not JSON may still be being written, so `end` stops before it.
 *
 * It splits at the newline byte, because readline would also split at U+2028, which JSON allows in a string.
 */
export async function readJsonLines(
	path: string,
	start: number,
	onLine: (value: unknown) => void,
): Promise<{ end: number; isUnfinished: boolean }> {
	let end = start;
	let unfinishedLine: Buffer[] = [];
	for await (const chunk of createReadStream(path, { fd: openRegularFile(path), start, highWaterMark: CHUNK_BYTES })) {
		const afterLastNewline = chunk.lastIndexOf(NEWLINE) + 1;
		if (afterLastNewline > 0) {
			const bytes = Buffer.concat([...unfinishedLine, chunk.subarray(0, afterLastNewline)]);
			unfinishedLine = [];
			end += bytes.length;
			for (const line of bytes.toString().split("\n")) {
				const text = line.trim();
				if (text) onLine(parseLine(text));
			}
		}
		unfinishedLine.push(chunk.subarray(afterLastNewline));
	}
	const last = Buffer.concat(unfinishedLine);
	const text = last.toString().trim();
	const value = parseLine(text);
	if (value === undefined) return { end, isUnfinished: text !== "" };
	onLine(value);
	return { end: end + last.length, isUnfinished: false };
}
