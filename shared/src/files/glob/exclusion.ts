// Which files a glob leaves out. pi-smart-reader's `exclude` setting and pi-bulk-read's `!` patterns both go by this.
import { compileGlob } from "./compile-glob.ts";

/** Whether the glob matches a name at any depth, as `*.log` and `dist/` do, and not a path, as `src/*.ts` does. */
export const isNameGlob = (glob: string): boolean => !glob.slice(0, -1).includes("/") && glob !== "/";

/**
 * As in .gitignore, a glob without a slash matches a name at any depth, and a folder stands for all that is in it. A
 * glob also matches the path that is spelt just like it, such as `app/[id]`.
 *
 * Returns the test for a path with forward slashes, or throws a GlobError. Run the test under a time limit.
 */
export function compileExclusion(written: string): (path: string) => boolean {
	const glob = written.replace(/(?<=.)\/$/, "");
	const matchesGlob = compileGlob(glob);
	if (isNameGlob(written)) return (path) => path.split("/").some(matchesGlob);
	const isInMatchingFolder = compileGlob(`${glob}/**`);
	const matchesAsPlainText = (path: string) =>
		glob.startsWith("**/") ? `/${path}/`.includes(`${glob.slice(2)}/`) : `${path}/`.startsWith(`${glob}/`);
	return (path) => matchesAsPlainText(path) || matchesGlob(path) || isInMatchingFolder(path);
}
