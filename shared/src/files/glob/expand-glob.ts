import type { Dirent } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import picomatch from "picomatch";
import { type IgnoreRule, isIgnored, rulesAbove, withRulesOf } from "./ignore-rules.ts";

export const MAX_MATCHES = 10_000;
export const MAX_VISITED = 200_000;
const ALWAYS_SKIPPED = [".git", "node_modules"];

export interface GlobResult {
	/** Absolute and sorted; at most MAX_MATCHES of the `matched`. */
	files: string[];
	matched: number;
	/** Matching files, and folders that might hold some, which were skipped. */
	ignored: number;
	unreadable: string[];
	stoppedEarly: boolean;
}

interface Folder {
	path: string;
	/** From the glob's base, ending in a slash unless empty. */
	prefix: string;
	real: string;
	above?: Folder;
	depth: number;
	rules: IgnoreRule[];
}

const isFolder = (path: string): Promise<boolean> =>
	stat(path).then(
		(stats) => stats.isDirectory(),
		() => false,
	);

/** The longest start of the pattern that is a real folder is literal, which is how `app/[id]/**` works. */
async function baseOf(pattern: string): Promise<string> {
	let base = dirname(pattern);
	while (base !== dirname(base) && !(await isFolder(base))) base = dirname(base);
	return base;
}

/** `(auth)` is a folder's name. Brackets are a group only after one of `?*+@!`, or around a `|`. */
const withLiteralParentheses = (glob: string): string => glob.replace(/(?<![?*+@!\\])\(([^()|]*)\)/g, "\\($1\\)");

/** So is `[...slug]`. */
const withLiteralRoutes = (glob: string): string =>
	glob.replace(/\[+\.\.\.\w+\]+/g, (route) => route.replace(/[[\]]/g, "\\$&"));

/** Whether going to `real` would lead back to a folder on the way here. */
const leadsBack = (real: string, folder: Folder | undefined): boolean =>
	folder !== undefined && (join(folder.real, sep).startsWith(join(real, sep)) || leadsBack(real, folder.above));

/** The files that an absolute pattern matches, or nothing when it is no glob. */
export async function expandGlob(pattern: string, cwd: string, signal?: AbortSignal): Promise<GlobResult | undefined> {
	const base = await baseOf(pattern);
	const glob = withLiteralRoutes(withLiteralParentheses(relative(base, pattern).split(sep).join("/")));
	if (!picomatch.scan(glob, { nonegate: true }).isGlob && !/[*?]/.test(glob)) return undefined;
	const matches = picomatch(glob, { dot: true, nonegate: true });
	const named = new Set(glob.split(/[/{},]/));
	const isDeep = glob.includes("**");
	const maxDepth = isDeep ? Number.POSITIVE_INFINITY : glob.split("/").length - 1;

	const result: GlobResult = { files: [], matched: 0, ignored: 0, unreadable: [], stoppedEarly: false };
	const folders: Folder[] = [
		{ path: base, prefix: "", real: await realpath(base), depth: 0, rules: await rulesAbove(base, cwd) },
	];
	// Links wait until the real folders are done, so that `**` gives a file once, and by its own name if that matches.
	const links: Folder[] = [];
	const found = new Map<string, string>();
	let visited = 0;

	async function visit(entry: Dirent, folder: Folder, rules: IgnoreRule[]): Promise<void> {
		const path = join(folder.path, entry.name);
		const isLink = entry.isSymbolicLink();
		const leadsOn = entry.isDirectory() || (isLink && (await isFolder(path)));
		if (leadsOn ? folder.depth >= maxDepth : !matches(folder.prefix + entry.name)) return;
		const isSkipped = ALWAYS_SKIPPED.includes(entry.name) || isIgnored(rules, path, leadsOn);
		if (isSkipped && !named.has(entry.name)) result.ignored += entry.name === ".git" ? 0 : 1;
		else if (!leadsOn) {
			const key = isDeep ? join(folder.real, entry.name) : path;
			if (!found.has(key)) found.set(key, path);
		} else {
			const real = isLink ? await realpath(path) : join(folder.real, entry.name);
			if (isDeep && isLink && leadsBack(real, folder)) return;
			// Inside an ignored folder that the pattern names, the rules above would ignore everything.
			const inside = {
				path,
				prefix: `${folder.prefix}${entry.name}/`,
				real,
				above: folder,
				depth: folder.depth + 1,
				rules: isSkipped ? [] : rules,
			};
			(isLink ? links : folders).push(inside);
		}
	}

	for (let folder = folders.pop(); folder && !result.stoppedEarly; folder = folders.pop() ?? links.pop()) {
		signal?.throwIfAborted();
		const entries = await readdir(folder.path, { withFileTypes: true }).catch(() => undefined);
		if (!entries) result.unreadable.push(folder.path);
		const hasRules = entries?.some(({ name }) => name === ".gitignore");
		const rules = hasRules ? await withRulesOf(folder.path, folder.rules) : folder.rules;
		// Backwards, so that folders come off the stack in order and a search that stops early has the first files.
		for (const entry of entries?.sort((a, b) => (a.name < b.name ? 1 : -1)) ?? []) await visit(entry, folder, rules);
		visited += entries?.length ?? 0;
		result.stoppedEarly = visited >= MAX_VISITED && folders.length + links.length > 0;
	}
	return { ...result, files: [...found.values()].sort().slice(0, MAX_MATCHES), matched: found.size };
}
