// Stores which repository each git worktree belongs to, since a worktree is often deleted and git then forgets it. A
// failure to read or write the file only makes a deleted worktree a project of its own, so it is not reported.
import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { realPathOrSelf } from "@pi-lean/core/disk";
import { updateJsonFile } from "@pi-lean/core/settings";
import { fieldsOf, getOrInsert } from "@pi-lean/core/text";
import { dataPath, readJsonOrEmpty } from "../agent-files.ts";
import { projectOf } from "./project-of.ts";

function readWorktrees(path: string): Record<string, unknown> {
	const { version, worktrees } = readJsonOrEmpty(path);
	return version === 1 ? fieldsOf(worktrees) : {};
}

export function createProjectFinder(agentFolder: string) {
	const path = dataPath(agentFolder, "worktrees.json");
	const remembered = readWorktrees(path);
	const found = new Map<string, string>();
	const isInside = (cwd: string, project: string) => `${realPathOrSelf(cwd)}${sep}`.startsWith(join(project, sep));
	// A worktree's project is its main repository, so a folder outside its own project is in a worktree.
	const isNewWorktree = ([cwd, project]: [string, string]) =>
		remembered[cwd] !== project && existsSync(cwd) && !isInside(cwd, project);
	return {
		projectOf(cwd: string): string {
			const earlier = remembered[cwd];
			return getOrInsert(found, cwd, () =>
				typeof earlier === "string" && !existsSync(cwd) ? earlier : projectOf(cwd),
			);
		},
		async remember(): Promise<void> {
			const added = [...found].filter(isNewWorktree);
			if (added.length === 0) return;
			const worktrees = { ...readWorktrees(path), ...Object.fromEntries(added) };
			await updateJsonFile(path, { version: 1, worktrees }).catch(() => {});
		},
	};
}
