import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join, sep } from "node:path";
import { isFolder } from "../disk/index.ts";
import { hasErrorCode, messageOf } from "../text/index.ts";
import { ARTIFACTS_FOLDER, isSideFile, isSubAgentFolder, subAgentFolderOf } from "./sub-agent-files.ts";

/**
 * Finds every `.jsonl` file under the roots, except the usage `log` and the side files of sub-agents. A root may also
 * be one session's file. The search follows symlinks and enters each folder only once, so a loop of links does no harm.
 * `failures` has each folder that could not be searched, with the cause.
 */
export async function findSessionFiles(roots: string[], log: string): Promise<{ files: string[]; failures: string[] }> {
	const realLog = await realpath(log).catch(() => log);
	const searched = new Set<string>();
	/** The path by which each file was found, keyed by its real path. */
	const files = new Map<string, string>();
	const failures: string[] = [];

	async function search(folder: string, realParents: string[], isOfSubAgents: boolean): Promise<void> {
		try {
			const real = await realpath(folder);
			// Following a link to a parent folder, such as the home folder, would search far more than sessions.
			const leadsUp = realParents.some((parent) => parent.startsWith(join(real, sep)));
			if (leadsUp || searched.has(real)) return;
			searched.add(real);
			for (const entry of await readdir(folder, { withFileTypes: true })) {
				const path = join(folder, entry.name);
				if (entry.isSymbolicLink() ? await isFolder(path) : entry.isDirectory()) {
					if (entry.name === ARTIFACTS_FOLDER) continue;
					await search(path, [...realParents, real], isOfSubAgents || isSubAgentFolder(path));
				} else if (entry.name.endsWith(".jsonl") && join(real, entry.name) !== realLog) {
					if (!isOfSubAgents || !isSideFile(path)) files.set(join(real, entry.name), path);
				}
			}
		} catch (error) {
			if (!hasErrorCode(error, "ENOENT")) failures.push(`${folder}: ${messageOf(error)}`);
		}
	}

	// A session that is kept only in memory has an empty name for its folder.
	for (const root of roots.filter(Boolean)) {
		const stats = await stat(root).catch(() => undefined);
		if (!stats || stats.isDirectory()) {
			await search(root, [], false);
			continue;
		}
		const real = await realpath(root);
		if (!files.has(real)) files.set(real, root);
		if (root.endsWith(".jsonl")) await search(subAgentFolderOf(root), [], true);
	}
	// A name starts with the session's time, so an original comes before its forks.
	return { files: [...files.values()].sort((a, b) => (basename(a) < basename(b) ? -1 : 1)), failures };
}
