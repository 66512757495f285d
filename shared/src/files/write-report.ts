import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fieldsOf, parsedIfJson } from "../text/index.ts";
import { resolvePath } from "./paths.ts";

/** Writes JSON where the user said, and returns the path. It replaces an empty file or a report, and nothing else. */
export async function writeReport(typed: string, cwd: string, report: object, knownBy: string[]): Promise<string> {
	const path = await resolvePath(typed.replace(/^(["'])(.*)\1$/s, "$2"), cwd);
	const stats = statSync(path, { throwIfNoEntry: false });
	if (stats && !stats.isFile()) throw new Error(`${path} is not a file`);
	const old = stats ? readFileSync(path, "utf8").trim() : "";
	if (old && !knownBy.every((key) => key in fieldsOf(parsedIfJson(old))))
		throw new Error(`${path} exists and is not an earlier report. Name another file`);
	mkdirSync(dirname(path), { recursive: true });
	writeFileSync(path, `${JSON.stringify(report, null, 2)}\n`);
	return path;
}
