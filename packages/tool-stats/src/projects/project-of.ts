// The project that a working folder belongs to: its git repository, or else the folder itself. A linked worktree belongs
// to the repository that it was made from. This reads git's files, since starting git for each folder would be slow.
import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { readRegularFile } from "@pi-lean/core/disk";

const MAX_MEGABYTES = 1;
const textOf = (path: string): string => readRegularFile(path, MAX_MEGABYTES).toString().trim();

/** `root` is a folder that holds `.git`. */
function mainFolderOf(root: string): string {
	const dotGit = join(root, ".git");
	if (statSync(dotGit).isDirectory()) return root;
	const gitFolder = resolve(root, textOf(dotGit).replace(/^gitdir: /, ""));
	// A submodule also has a `.git` file, but only a linked worktree has `commondir`.
	const pointer = join(gitFolder, "commondir");
	if (!existsSync(pointer)) return root;
	const commonFolder = resolve(gitFolder, textOf(pointer));
	// The folder is `.git`, a bare repository such as `shop.git`, or a hidden one beside its worktrees, such as `.bare`.
	return basename(commonFolder).startsWith(".") ? dirname(commonFolder) : commonFolder;
}

/** The folder need not exist any more. */
export function projectOf(cwd: string): string {
	if (!isAbsolute(cwd)) return cwd;
	try {
		const start = existsSync(cwd) ? realpathSync.native(cwd) : cwd;
		// A repository of dotfiles in the home folder is not the project of everything below it.
		for (let folder = start; folder !== homedir() && dirname(folder) !== folder; folder = dirname(folder))
			if (existsSync(join(folder, ".git"))) return realpathSync.native(mainFolderOf(folder));
		return start;
	} catch {
		return cwd;
	}
}
