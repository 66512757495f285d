import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { readRegularFile } from "./regular-file.ts";

/** No report comes near this size, so a larger file need not be read to know that it is something else. */
const MAX_REPORT_BYTES = 16 * 1024 * 1024;

/** Writes the text. An existing file is replaced only if it is empty or an earlier report, and otherwise this throws. */
export function replaceReport(path: string, text: string, isReport: (text: string) => boolean): void {
	function isEmptyOrReport(): boolean {
		const earlier = readRegularFile(path).toString().trim();
		return earlier === "" || isReport(earlier);
	}
	const stats = statSync(path, { throwIfNoEntry: false });
	if (stats && !stats.isFile()) throw new Error(`${path} is not a file`);
	if (stats && (stats.size > MAX_REPORT_BYTES || !isEmptyOrReport()))
		throw new Error(`${path} exists and is not an earlier report. Name another file`);
	mkdirSync(dirname(path), { recursive: true });
	writeFileSync(path, text);
}
