// Where a checkout keeps git's data, read from git's own files. Starting git for each folder would be slow.
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { readRegularFile } from "./regular-file.ts";

const firstLineOf = (file: string): string => readRegularFile(file, 1).toString().split(/\r?\n/, 1)[0] ?? "";

/**
 * `own` holds the data of this checkout. Only a linked worktree has `common`: the folder of the repository that it was
 * made from. Throws if `checkout` has no `.git`.
 */
export function gitFoldersOf(checkout: string): { own: string; common?: string } {
	const dotGit = join(checkout, ".git");
	// In a linked worktree or a submodule, `.git` is a file that names the folder.
	const own = statSync(dotGit).isFile() ? resolve(checkout, firstLineOf(dotGit).replace(/^gitdir: /, "")) : dotGit;
	const pointer = join(own, "commondir");
	return { own, common: existsSync(pointer) ? resolve(own, firstLineOf(pointer)) : undefined };
}
