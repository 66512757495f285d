// The project that a working folder belongs to: its git repository, or else the folder itself. A linked worktree belongs
// to the repository that it was made from.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { gitFoldersOf } from "@pi-lean/core/disk";

/** `root` is a folder that holds `.git`. */
function mainFolderOf(root: string): string {
	const { common } = gitFoldersOf(root);
	if (!common) return root;
	// A linked worktree's `common` is `.git`, a bare repository such as `shop.git`, or a hidden one such as `.bare`.
	return basename(common).startsWith(".") ? dirname(common) : common;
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
