// Every file of a project, as git and ripgrep see them. It reads folders synchronously, which is several times as quick
// as a glob's search, and so it is for a worker and not for pi's thread.
import { type Dirent, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import {
	dropSlowIgnoreFile,
	GITIGNORE,
	type IgnoreFile,
	type IgnoreState,
	ignoreFilesAbove,
	isIgnored,
	repositoryExcludes,
	withGitignoreOf,
} from "./ignore-rules.ts";
import { forEachInTime } from "./time-limit.ts";

const ALWAYS_SKIPPED = new Set([".git", ".hg", ".svn", "node_modules", "__pycache__"]);
/** Marks a Python virtual environment, whatever its folder is called. */
const VIRTUAL_ENVIRONMENT = "pyvenv.cfg";

export interface FileList {
	/** Regular files, from the root and with forward slashes. Symlinks are not followed. */
	files: string[];
	/** Folders that could not be listed, in the same form. */
	unreadable: string[];
	/** The absolute paths of the files of ignore rules that were not applied. */
	unusableIgnoreFiles: string[];
	/** It ended at `maxEntries`, so the deepest files are missing. */
	stoppedEarly: boolean;
}

interface Place {
	/** From the root. Empty for the root itself. */
	path: string;
	isFolder: boolean;
	/** Those that decide whether it is ignored, innermost first. */
	ignoreFiles: IgnoreFile[];
}

export async function listFiles(root: string, maxEntries: number, signal?: AbortSignal): Promise<FileList> {
	const state: IgnoreState = { unusable: new Map() };
	const list: FileList = { files: [], unreadable: [], unusableIgnoreFiles: [], stoppedEarly: false };
	const base = join(root, sep);
	const absolute = (path: string) => base + (sep === "/" ? path : path.replaceAll("/", sep));
	let visited = 0;

	function placesIn(folder: Place): Place[] {
		list.stoppedEarly ||= visited >= maxEntries;
		if (list.stoppedEarly) return [];
		const path = absolute(folder.path);
		let entries: Dirent[];
		try {
			entries = readdirSync(path, { withFileTypes: true });
		} catch {
			list.unreadable.push(folder.path || ".");
			return [];
		}
		const holds = (wanted: string) => entries.some(({ name }) => name === wanted);
		if (folder.path && holds(VIRTUAL_ENVIRONMENT)) return [];
		visited += entries.length;
		const outer = holds(".git") ? repositoryExcludes(path, state) : folder.ignoreFiles;
		const ignoreFiles = holds(GITIGNORE) ? withGitignoreOf(path, outer, state) : outer;
		const prefix = folder.path && `${folder.path}/`;
		return entries
			.filter((entry) => (entry.isFile() || entry.isDirectory()) && !ALWAYS_SKIPPED.has(entry.name))
			.map((entry) => ({ path: prefix + entry.name, isFolder: entry.isDirectory(), ignoreFiles }));
	}

	// A project's rules are not meant for its dependencies.
	const fromAbove = root.split(sep).includes("node_modules") ? [] : await ignoreFilesAbove(root, root, state);
	// A level at a time, because each time limit on the ignore rules costs as much as a hundred matches.
	let folders: Place[] = [{ path: "", isFolder: true, ignoreFiles: fromAbove }];
	while (folders.length > 0) {
		const places = folders.flatMap(placesIn);
		const ignored = new Set<Place>();
		await forEachInTime(
			places.filter(({ ignoreFiles }) => ignoreFiles.length > 0),
			(place) => {
				if (isIgnored(place.ignoreFiles, absolute(place.path), place.isFolder, state)) ignored.add(place);
			},
			() => dropSlowIgnoreFile(state),
			signal,
		);
		const kept = places.filter((place) => !ignored.has(place));
		for (const { path, isFolder } of kept) if (!isFolder) list.files.push(path);
		folders = kept.filter(({ isFolder }) => isFolder);
	}
	return { ...list, unusableIgnoreFiles: [...state.unusable.keys()] };
}
