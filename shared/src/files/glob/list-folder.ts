import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { GITIGNORE, type IgnoreFile, type IgnoreState, repositoryExcludes, withGitignoreOf } from "./ignore-rules.ts";
import { pause } from "./time-limit.ts";

/** In a folder with very many entries, even plain work on each adds up, so it is done this many at a time. */
export const ENTRIES_BETWEEN_PAUSES = 20_000;

export interface Folder {
	path: string;
	/** Its path from where the search began, ending in a slash unless empty. */
	prefix: string;
	/** Its path with all symlinks resolved. */
	realPath: string;
	parent?: Folder;
	depth: number;
	/** Those that reach it from above, innermost first. */
	ignoreFiles: IgnoreFile[];
}

export interface Entry {
	name: string;
	isLink: boolean;
	/** Also true of a symlink to a folder. */
	isFolder: boolean;
}

export interface Listing {
	folder: Folder;
	/** Sorted by name. Absent if the folder cannot be read. */
	entries?: Entry[];
	/** Those that apply to its entries, innermost first. */
	ignoreFiles: IgnoreFile[];
}

export const isFolder = (path: string): Promise<boolean> =>
	stat(path).then(
		(stats) => stats.isDirectory(),
		() => false,
	);

export async function listFolder(folder: Folder, state: IgnoreState): Promise<Listing> {
	const found = await readdir(folder.path, { withFileTypes: true }).catch(() => undefined);
	if (!found) return { folder, ignoreFiles: [] };
	const entries: Entry[] = [];
	for (const entry of found.sort((a, b) => (a.name < b.name ? -1 : 1))) {
		if ((entries.length + 1) % ENTRIES_BETWEEN_PAUSES === 0) await pause();
		const { name } = entry;
		const isLink = entry.isSymbolicLink();
		entries.push({ name, isLink, isFolder: isLink ? await isFolder(join(folder.path, name)) : entry.isDirectory() });
	}
	const holds = (wanted: string) => entries.some(({ name }) => name === wanted);
	const outer = holds(".git") ? repositoryExcludes(folder.path, state) : folder.ignoreFiles;
	return { folder, entries, ignoreFiles: holds(GITIGNORE) ? withGitignoreOf(folder.path, outer, state) : outer };
}
