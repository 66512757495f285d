import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join, sep } from "node:path";
import { hasErrorCode, messageOf } from "../text/index.ts";

export interface SessionFiles {
	/** Oldest first, by the time in their names, so that an original comes before its forks. */
	files: string[];
	/** Each folder that could not be searched, with the cause. */
	failures: string[];
}

const leadsToFolder = (link: string): Promise<boolean> =>
	stat(link).then(
		(stats) => stats.isDirectory(),
		() => false,
	);

/** Every `.jsonl` under the folders but the log. It follows symlinks, and enters each folder once, so loops end. */
export async function findSessionFiles(roots: string[], log: string): Promise<SessionFiles> {
	const realLog = await realpath(log).catch(() => log);
	const searched = new Set<string>();
	const files: string[] = [];
	const failures: string[] = [];

	async function search(folder: string, realParents: string[]): Promise<void> {
		try {
			const real = await realpath(folder);
			// A link that leads back up, such as one to the home folder, would have the import search all that is there.
			const leadsUp = realParents.some((parent) => parent.startsWith(join(real, sep)));
			if (leadsUp || searched.has(real)) return;
			searched.add(real);
			for (const entry of await readdir(folder, { withFileTypes: true })) {
				const path = join(folder, entry.name);
				const isFolder = entry.isSymbolicLink() ? await leadsToFolder(path) : entry.isDirectory();
				if (isFolder) await search(path, [...realParents, real]);
				else if (entry.name.endsWith(".jsonl") && join(real, entry.name) !== realLog) files.push(path);
			}
		} catch (error) {
			if (!hasErrorCode(error, "ENOENT")) failures.push(`${folder}: ${messageOf(error)}`);
		}
	}

	// A session that is kept only in memory has an empty name for its folder.
	for (const root of roots.filter(Boolean)) await search(root, []);
	return { files: files.sort((a, b) => (basename(a) < basename(b) ? -1 : 1)), failures };
}
