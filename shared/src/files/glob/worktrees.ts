// Tells a linked worktree from a submodule or another repository, by git's own files.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { gitFoldersOf } from "../../disk/index.ts";

/** The folder of git's data that all checkouts of a repository share. Undefined if `folder` is no checkout. */
function repositoryOf(folder: string): string | undefined {
	try {
		const { own, common = own } = gitFoldersOf(folder);
		// A bare repository has no index and no checkout of its own, so its worktrees duplicate no files and do not count.
		return existsSync(join(own, "index")) ? realpathSync.native(common) : undefined;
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
