// A log is a folder with a file for each day, and one JSON object on each line. No log holds prompt text.
import {
	appendFileSync,
	closeSync,
	constants,
	existsSync,
	mkdirSync,
	readdirSync,
	renameSync,
	rmSync,
	statSync,
} from "node:fs";
import { join } from "node:path";
import { openRegularFile } from "@pi-lean/core/disk";
import { dateOf, localDay } from "@pi-lean/core/text";

const MAX_BYTES = 5 * 1024 * 1024;
/** `2026-01-31.log`, or `2026-01-31.2.log` for an earlier part of that day that grew too large. */
const LOG_NAME = /^(\d{4}-\d\d-\d\d)(?:\.(\d+))?\.log$/;

/** The files of the last `days` days, today included. */
export function logFiles(folder: string, days: number): string[] {
	const oldest = dateOf(localDay(Date.now()) - (days - 1));
	const names = existsSync(folder) ? readdirSync(folder) : [];
	return names.filter((name) => (LOG_NAME.exec(name)?.[1] ?? "") >= oldest).map((name) => join(folder, name));
}

/** Adds a line, and deletes the files that are older than `keptDays`. Throws if the log cannot be written. */
export function writeLog(folder: string, keptDays: number, fields: object, now = new Date()): void {
	const today = dateOf(localDay(now.getTime()));
	const oldestKept = dateOf(localDay(now.getTime()) - keptDays);
	const path = join(folder, `${today}.log`);
	const line = `${JSON.stringify({ ts: now.toISOString(), ...fields })}\n`;
	mkdirSync(folder, { recursive: true });
	let lastPartNumber = 0;
	for (const name of readdirSync(folder)) {
		const [, date, part] = LOG_NAME.exec(name) ?? [];
		if (date !== undefined && date < oldestKept) rmSync(join(folder, name), { force: true });
		if (date === today) lastPartNumber = Math.max(lastPartNumber, Number(part ?? 0));
	}
	const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
	if (size + Buffer.byteLength(line) > MAX_BYTES) renameSync(path, join(folder, `${today}.${lastPartNumber + 1}.log`));
	const file = openRegularFile(path, constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT);
	try {
		appendFileSync(file, line);
	} finally {
		closeSync(file);
	}
}
