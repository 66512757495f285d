// Tells a linked worktree from a submodule or another repository, by git's own files.
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readRegularFile } from "../../disk/index.ts";

const firstLineOf = (file: string): string => readRegularFile(file, 1).toString().split(/\r?\n/, 1)[0] ?? "";

/** The folder of git's data that all checkouts of a repository share. Undefined if `folder` is no checkout. */
function repositoryOf(folder: string): string | undefined {
	try {
		const dotGit = join(folder, ".git");
		const gitDir = statSync(dotGit).isFile() ? resolve(folder, firstLineOf(dotGit).replace(/^gitdir: /, "")) : dotGit;
		// A bare repository has no index and no checkout of its own, so its worktrees duplicate no files.
		if (!existsSync(join(gitDir, "index"))) return undefined;
		const pointer = join(gitDir, "commondir");
		return realpathSync.native(existsSync(pointer) ? resolve(gitDir, firstLineOf(pointer)) : gitDir);
	} catch {
		return undefined;
	}
}

/** Whether `folder` is a second checkout of a repository that is checked out at `root`, or between the two. */
export function isInnerWorktree(folder: string, root: string): boolean {
	const repository = repositoryOf(folder);
	for (let inner = folder; repository && inner.length > root.length; inner = dirname(inner))
		if (repositoryOf(dirname(inner)) === repository) return true;
	return false;
}
