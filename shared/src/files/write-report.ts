import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { readRegularFile } from "../disk/index.ts";
import { fieldsOf, parsedIfJson } from "../text/index.ts";
import { resolvePath } from "./paths.ts";

/** No report comes near this size, so a larger file need not be read to know that it is something else. */
const MAX_REPORT_BYTES = 16 * 1024 * 1024;

function isEmptyOrReport(path: string, reportKeys: string[]): boolean {
	const text = readRegularFile(path).toString().trim();
	const fields = fieldsOf(parsedIfJson(text));
	return text === "" || reportKeys.every((key) => key in fields);
}

/**
 * Writes JSON where the user said, and returns the path. An existing file is replaced only if it is empty or an earlier
 * report, which has all of `reportKeys`.
 */
export async function writeReport(typed: string, cwd: string, report: object, reportKeys: string[]): Promise<string> {
	const path = await resolvePath(typed.replace(/^(["'])(.*)\1$/s, "$2"), cwd, "write");
	const stats = statSync(path, { throwIfNoEntry: false });
	if (stats && !stats.isFile()) throw new Error(`${path} is not a file`);
	if (stats && (stats.size > MAX_REPORT_BYTES || !isEmptyOrReport(path, reportKeys)))
		throw new Error(`${path} exists and is not an earlier report. Name another file`);
	mkdirSync(dirname(path), { recursive: true });
	writeFileSync(path, `${JSON.stringify(report, null, 2)}\n`);
	return path;
}
