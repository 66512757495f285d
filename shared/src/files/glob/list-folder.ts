import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { isFolder } from "../../disk/index.ts";
import { NO_RULES, type Place, type Rules, rulesInside, type Search } from "./folder-rules.ts";
import { pause } from "./time-limit.ts";

/** In a folder with very many entries, even plain work on each adds up, so it is done this many at a time. */
export const ENTRIES_BETWEEN_PAUSES = 20_000;

export interface Folder extends Place {
	/** The path from where the search began. It ends in a slash, unless it is empty. */
	prefix: string;
	parent?: Folder;
	depth: number;
	/** The rules that apply from the folders above. */
	rules: Rules;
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
	/** The rules that apply to the folder's entries. */
	rules: Rules;
}

export async function listFolder(folder: Folder, search: Search): Promise<Listing> {
	const found = await readdir(folder.path, { withFileTypes: true }).catch(() => undefined);
	if (!found) return { folder, rules: NO_RULES };
	const entries: Entry[] = [];
	for (const entry of found.sort((a, b) => (a.name < b.name ? -1 : 1))) {
		if ((entries.length + 1) % ENTRIES_BETWEEN_PAUSES === 0) await pause();
		const { name } = entry;
		const isLink = entry.isSymbolicLink();
		entries.push({ name, isLink, isFolder: isLink ? await isFolder(join(folder.path, name)) : entry.isDirectory() });
	}
	const hasEntry = (wanted: string) => entries.some(({ name }) => name === wanted);
	return { folder, entries, rules: await rulesInside(folder, hasEntry, folder.rules, search) };
}
