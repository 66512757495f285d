// A worktree is often deleted when its work is done, and git then forgets whose it was. So that is written down here.
import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { realPathOrSelf } from "@pi-lean/core/disk";
import { readJsonFile, updateJsonFile } from "@pi-lean/core/settings";
import { fieldsOf } from "@pi-lean/core/text";
import { projectOf } from "./project-of.ts";

function readWorktrees(path: string): Record<string, unknown> {
	try {
		const { version, worktrees } = readJsonFile(path);
		return version === 1 ? fieldsOf(worktrees) : {};
	} catch {
		return {};
	}
}

export function findProjects(agentFolder: string) {
	const path = join(agentFolder, "pi-tool-stats", "worktrees.json");
	const remembered = readWorktrees(path);
	const found = new Map<string, string>();
	const isNewWorktree = ([cwd, project]: [string, string]) =>
		remembered[cwd] !== project && existsSync(cwd) && !`${realPathOrSelf(cwd)}${sep}`.startsWith(join(project, sep));
	return {
		projectOf(cwd: string): string {
			const earlier = remembered[cwd];
			const project = found.get(cwd) ?? (typeof earlier === "string" && !existsSync(cwd) ? earlier : projectOf(cwd));
			found.set(cwd, project);
			return project;
		},
		/** A failure only makes a deleted worktree a project of its own, so it is not reported. */
		async remember(): Promise<void> {
			const added = [...found].filter(isNewWorktree);
			if (added.length === 0) return;
			const worktrees = { ...readWorktrees(path), ...Object.fromEntries(added) };
			await updateJsonFile(path, { version: 1, worktrees }).catch(() => {});
		},
	};
}
