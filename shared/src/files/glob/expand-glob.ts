import { realpath } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { isFolder, pathFrom } from "../../disk/index.ts";
import { typedSpelling } from "../../text/index.ts";
import { compileGlob, GlobError, isGlob } from "./compile-glob.ts";
import { isIgnoredByRules, NO_RULES, type Place, rulesAbove, type Search } from "./folder-rules.ts";
import { dropSlowIgnoreFile, unusableFilesOf } from "./ignore-rules.ts";
import { ENTRIES_BETWEEN_PAUSES, type Entry, type Folder, type Listing, listFolder } from "./list-folder.ts";
import { forEachInTime, pause } from "./time-limit.ts";

export const MAX_MATCHES = 10_000;
export const MAX_VISITED = 200_000;
const ALWAYS_SKIPPED = [".git", "node_modules"];
/** Setting a time limit takes longer than listing a folder, so this many sibling folders share one limit. */
const FOLDERS_AT_ONCE = 16;
/** A glob that takes milliseconds per name never times out, yet could take hours, so slow matches are added up. */
const SLOW_MATCH_MS = 2;
const MAX_SLOW_MATCHING_MS = 1000;
const TOO_SLOW = "the pattern takes too long to match; use fewer wildcards";

export interface GlobResult {
	/** The matching files, absolute and sorted. At most `MAX_MATCHES` of the `matched` are listed. */
	files: string[];
	matched: number;
	/** How many further files matched, but were removed by `keep`. */
	leftOut: number;
	/** How many matching files, and folders that might hold some, were skipped as ignored. */
	ignored: number;
	/** Folders that could not be listed. */
	unreadable: string[];
	/** Files of ignore rules that were not applied. */
	unusableIgnoreFiles: { path: string; cause: string }[];
	/** The search stopped at `MAX_VISITED` entries. */
	stoppedEarly: boolean;
	/** Why the pattern itself could not be used. There are then no files. */
	refusal?: string;
}

/** Filters the matches, before they are cut to `MAX_MATCHES`. */
type Keep = (files: string[]) => Promise<string[]>;

/** "ignored but named" is an ignored entry that is searched anyway, since the glob spells its name: `{src,dist}`. */
type Verdict = "no match" | "ignored" | "wanted" | "ignored but named";

const NO_MATCHES = { files: [], matched: 0, leftOut: 0, ignored: 0, unusableIgnoreFiles: [], stoppedEarly: false };

/** The longest prefix of the pattern that is an existing folder. It is taken literally, so `app/[id]/**` works. */
async function baseFolderOf(pattern: string): Promise<string> {
	let base = dirname(pattern);
	while (base !== dirname(base) && !(await isFolder(base))) base = dirname(base);
	return base;
}

/** `join` tidies the whole path each time, which adds up to a noticeable pause in a folder of 100,000 files. */
const childPath = (folder: string, name: string): string => (folder.endsWith(sep) ? folder : folder + sep) + name;

const placeOf = (folder: Folder, name: string): Place => ({
	path: childPath(folder.path, name),
	realPath: childPath(folder.realPath, name),
});

/** Whether a symlink to `realPath` forms a loop: its target is, or contains, a folder that the search came through. */
const formsLoop = (realPath: string, folder: Folder | undefined): boolean =>
	folder !== undefined &&
	(join(folder.realPath, sep).startsWith(join(realPath, sep)) || formsLoop(realPath, folder.parent));

/** Returns the function that gives a verdict on each entry of some listings, without holding up pi. */
function createJudge(glob: string, search: Search) {
	const { names, signal } = search;
	const maxDepth = glob.includes("**") ? Number.POSITIVE_INFINITY : glob.split("/").length - 1;
	const matches = compileGlob(glob);
	const namedInGlob = new Set(names?.map(typedSpelling));
	let slowMatchingMs = 0;

	function matchesInTime(path: string): boolean {
		const started = performance.now();
		const isMatch = matches(path);
		const ms = performance.now() - started;
		// Quick matches reduce the total, so that occasional delays on a busy machine never add up to a refusal.
		slowMatchingMs = Math.max(0, slowMatchingMs + ms - SLOW_MATCH_MS);
		if (slowMatchingMs > MAX_SLOW_MATCHING_MS) throw new GlobError(TOO_SLOW);
		return isMatch;
	}

	function verdictOn({ name, isFolder }: Entry, { folder, rules }: Listing): Verdict {
		if (isFolder ? folder.depth >= maxDepth : !matchesInTime(folder.prefix + name)) return "no match";
		const isAlwaysSkipped = ALWAYS_SKIPPED.includes(name);
		if (!isAlwaysSkipped && !isIgnoredByRules(rules, placeOf(folder, name), isFolder, search)) return "wanted";
		// git's listing already includes the named entries. A named folder that git does not list holds only ignored files.
		const isNamed = namedInGlob.has(typedSpelling(name)) && (isAlwaysSkipped || !rules.git);
		return isNamed ? "ignored but named" : "ignored";
	}

	return async (listings: Listing[]): Promise<Map<Entry, Verdict>> => {
		const verdicts = new Map<Entry, Verdict>();
		await forEachInTime(
			listings.flatMap((listing) => listing.entries?.map((entry) => ({ entry, listing })) ?? []),
			({ entry, listing }) => {
				// A time-out is blamed on the ignore file in `matching`, or on the glob if there is none.
				search.matching = undefined;
				verdicts.set(entry, verdictOn(entry, listing));
			},
			() => {
				if (!dropSlowIgnoreFile(search)) throw new GlobError(TOO_SLOW);
			},
			signal,
		);
		return verdicts;
	};
}

async function findMatches(base: string, glob: string, cwd: string, signal?: AbortSignal, keep?: Keep) {
	const isRecursive = glob.includes("**");
	const search: Search = {
		unusable: new Map(),
		names: glob.split(/[/{},]/).filter((name) => name && !/[*?]/.test(name)),
		isFlat: !isRecursive && !glob.includes("/"),
		signal,
	};
	const judge = createJudge(glob, search);
	const result: GlobResult = { ...NO_MATCHES, unreadable: [] };
	// Links wait until the real folders are done, so that `**` gives a file once, and by its own name if that matches.
	const linkedFolders: Folder[] = [];
	/** The matching files. With `**` the key has its folders' symlinks resolved, so that no file comes twice. */
	const found = new Map<string, string>();
	let visited = 0;

	/** Notes the folder's files and links, and returns the folders in it that are to be searched. */
	async function collect({ folder, entries = [], rules }: Listing, verdicts: Map<Entry, Verdict>) {
		const subfolders: Folder[] = [];
		for (const [index, entry] of entries.entries()) {
			if ((index + 1) % ENTRIES_BETWEEN_PAUSES === 0) await pause();
			const verdict = verdicts.get(entry);
			if (verdict === "ignored" && entry.name !== ".git") result.ignored++;
			if (verdict === "ignored" || verdict === "no match") continue;
			const { path, realPath: unlinkedPath } = placeOf(folder, entry.name);
			if (!entry.isFolder) {
				const key = isRecursive ? unlinkedPath : path;
				if (!found.has(key)) found.set(key, path);
				continue;
			}
			const realPath = entry.isLink ? await realpath(path) : unlinkedPath;
			if (isRecursive && entry.isLink && formsLoop(realPath, folder)) continue;
			// Inside an ignored folder that the pattern names, the rules from above might ignore everything.
			const inherited = verdict === "ignored but named" ? NO_RULES : rules;
			(entry.isLink ? linkedFolders : subfolders).push({
				path,
				prefix: `${folder.prefix}${entry.name}/`,
				realPath,
				parent: folder,
				depth: folder.depth + 1,
				// git lists nothing beyond a link.
				rules: entry.isLink && inherited.git ? await rulesAbove({ path, realPath }, cwd, search) : inherited,
			});
		}
		return subfolders;
	}

	/** Depth first and in order, so that a search that stops early has the first files. */
	async function searchFolders(folders: Folder[]): Promise<void> {
		for (let start = 0; start < folders.length; start += FOLDERS_AT_ONCE) {
			signal?.throwIfAborted();
			result.stoppedEarly = visited >= MAX_VISITED;
			if (result.stoppedEarly) return;
			const listings: Listing[] = [];
			for (const folder of folders.slice(start, start + FOLDERS_AT_ONCE))
				listings.push(await listFolder(folder, search));
			const verdicts = await judge(listings);
			for (const listing of listings) {
				result.stoppedEarly = visited >= MAX_VISITED;
				if (result.stoppedEarly) return;
				if (!listing.entries) result.unreadable.push(listing.folder.path);
				visited += listing.entries?.length ?? 0;
				await searchFolders(await collect(listing, verdicts));
			}
		}
	}

	const start = { path: base, realPath: await realpath(base) };
	await searchFolders([{ ...start, prefix: "", depth: 0, rules: await rulesAbove(start, cwd, search) }]);
	while (linkedFolders.length > 0) await searchFolders(linkedFolders.splice(0));
	const files = (await keep?.([...found.values()])) ?? [...found.values()];
	return {
		...result,
		files: files.sort().slice(0, MAX_MATCHES),
		matched: files.length,
		leftOut: found.size - files.length,
		unusableIgnoreFiles: unusableFilesOf(search),
	};
}

/** The files that an absolute pattern matches. Undefined if the pattern is not a glob. */
export async function expandGlob(
	pattern: string,
	cwd: string,
	signal?: AbortSignal,
	keep?: Keep,
): Promise<GlobResult | undefined> {
	const base = await baseFolderOf(pattern);
	const glob = pathFrom(base, pattern);
	if (!isGlob(glob)) return undefined;
	try {
		return await findMatches(base, glob, cwd, signal, keep);
	} catch (error) {
		if (error instanceof GlobError) return { ...NO_MATCHES, unreadable: [], refusal: error.message };
		throw error;
	}
}
