// Lists every file of a project, as git sees them. Folders are read synchronously, which is several times as quick as a
// glob's search, so run this in a worker and not on pi's thread.
import { type Dirent, readdirSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { isIgnoredByRules, NO_RULES, type Rules, rulesAbove, rulesInside, type Search } from "./folder-rules.ts";
import { dropSlowIgnoreFile, unusableFilesOf } from "./ignore-rules.ts";
import { forEachInTime } from "./time-limit.ts";
import { isInnerWorktree } from "./worktrees.ts";

const ALWAYS_SKIPPED = new Set([".git", ".hg", ".svn", "node_modules", "__pycache__"]);
/** Marks a Python virtual environment, whatever its folder is called. */
const VIRTUAL_ENVIRONMENT = "pyvenv.cfg";

interface FileList {
	/** Regular files, from the root and with forward slashes. A linked worktree inside the project is left out. */
	files: string[];
	/** Symlinks, in the same form. They are not followed. */
	links: string[];
	/** Folders that could not be listed, in the same form. */
	unreadable: string[];
	/** The files of ignore rules that were not applied, by their absolute paths. */
	unusableIgnoreFiles: { path: string; cause: string }[];
	/** The listing stopped at `maxEntries`, so the deepest files are missing. */
	stoppedEarly: boolean;
}

interface Entry {
	/** From the root. Empty for the root itself. */
	path: string;
	isFolder: boolean;
	isLink?: boolean;
	/** The rules that decide whether the entry is ignored. */
	rules: Rules;
}

export async function listFiles(root: string, maxEntries: number, signal?: AbortSignal): Promise<FileList> {
	const search: Search = { unusable: new Map(), signal };
	const list: FileList = { files: [], links: [], unreadable: [], unusableIgnoreFiles: [], stoppedEarly: false };
	const base = join(root, sep);
	const realRoot = realpathSync.native(root);
	const realBase = join(realRoot, sep);
	function placeOf(fromRoot: string) {
		const path = sep === "/" ? fromRoot : fromRoot.replaceAll("/", sep);
		return path ? { path: base + path, realPath: realBase + path } : { path: root, realPath: realRoot };
	}
	let visited = 0;

	async function entriesIn(folder: Entry): Promise<Entry[]> {
		list.stoppedEarly ||= visited >= maxEntries;
		if (list.stoppedEarly) return [];
		const place = placeOf(folder.path);
		let entries: Dirent[];
		try {
			entries = readdirSync(place.path, { withFileTypes: true });
		} catch {
			list.unreadable.push(folder.path || ".");
			return [];
		}
		const holds = (wanted: string) => entries.some(({ name }) => name === wanted);
		if (folder.path && holds(VIRTUAL_ENVIRONMENT)) return [];
		if (folder.path && holds(".git") && isInnerWorktree(place.realPath, realRoot)) return [];
		visited += entries.length;
		const rules = await rulesInside(place, holds, folder.rules, search);
		const prefix = folder.path && `${folder.path}/`;
		return entries
			.filter(
				(each) => (each.isFile() || each.isDirectory() || each.isSymbolicLink()) && !ALWAYS_SKIPPED.has(each.name),
			)
			.map((each) => ({
				path: prefix + each.name,
				isFolder: each.isDirectory(),
				isLink: each.isSymbolicLink(),
				rules,
			}));
	}

	// A project's rules are not meant for its dependencies.
	const fromAbove = root.split(sep).includes("node_modules") ? NO_RULES : await rulesAbove(placeOf(""), root, search);
	// Ignore rules are matched under a time limit, which costs as much to set as a hundred matches. So the search goes
	// breadth first, and a whole level is matched under one limit.
	let folders: Entry[] = [{ path: "", isFolder: true, rules: fromAbove }];
	while (folders.length > 0) {
		const entries = (await Promise.all(folders.map(entriesIn))).flat();
		const ignored = new Set<Entry>();
		await forEachInTime(
			entries.filter(({ rules }) => rules.git || rules.ignoreFiles.length > 0),
			(entry) => {
				if (isIgnoredByRules(entry.rules, placeOf(entry.path), entry.isFolder, search)) ignored.add(entry);
			},
			() => dropSlowIgnoreFile(search),
			signal,
		);
		const kept = entries.filter((entry) => !ignored.has(entry));
		for (const { path, isFolder, isLink } of kept) if (!isFolder) list[isLink ? "links" : "files"].push(path);
		folders = kept.filter(({ isFolder }) => isFolder);
	}
	return { ...list, unusableIgnoreFiles: unusableFilesOf(search) };
}
