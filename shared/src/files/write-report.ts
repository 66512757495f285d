import { replaceReport } from "../disk/index.ts";
import { fieldsOf, parsedIfJson } from "../text/index.ts";
import { resolvePath } from "./paths.ts";

/**
 * Writes JSON where the user said, and returns the path. An existing file is replaced only if it is empty or an earlier
 * report, which has all of `reportKeys`.
 */
export async function writeReport(typed: string, cwd: string, report: object, reportKeys: string[]): Promise<string> {
	const path = await resolvePath(typed.replace(/^(["'])(.*)\1$/s, "$2"), cwd, "write");
	const isReport = (text: string) => reportKeys.every((key) => key in fieldsOf(parsedIfJson(text)));
	replaceReport(path, `${JSON.stringify(report, null, 2)}\n`, isReport);
	return path;
}
