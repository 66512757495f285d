// git's ignore rules, for where git cannot be asked. Each file of rules applies to the folder that it stands in, and to
// all below it.
import { existsSync, lstatSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { foldersUpFrom, readRegularFile } from "../../disk/index.ts";
import { decodeText, getOrInsert, hasErrorCode, messageOf } from "../../text/index.ts";
import { finishesInTime, forEachInTime } from "./time-limit.ts";

export const GITIGNORE = ".gitignore";
const REPOSITORY_EXCLUDES = ".git/info/exclude";
const MAX_MEGABYTES = 1;
/** Nothing can interrupt the engine while it compiles a rule's regular expression, so their size is limited. */
const MAX_RULE_CHARS = 4096;
const TOO_SLOW = "its rules take too long to match";

export interface IgnoreFile {
	path: string;
	/** The folder that its rules start from, ending in a separator. */
	folder: string;
	rules: Ignore;
	/** The rules as `rulesAtDepth` has prepared them. */
	rulesByDepth: Map<number, Ignore>;
}

/** What one search has found out about the ignore files that it met. */
export interface IgnoreState {
	/** The files whose rules are not applied, each with the cause. */
	unusable: Map<string, string>;
	/** The file whose rules are being matched right now. If the time runs out, this is the slow one. */
	matching?: string;
}

export const unusableFilesOf = ({ unusable }: IgnoreState) => [...unusable].map(([path, cause]) => ({ path, cause }));

/** Returns a list with the one file, or an empty list if the file is missing or unusable. */
function loadIgnoreFile(folder: string, name: string, state: IgnoreState): IgnoreFile[] {
	const path = join(folder, name);
	try {
		if (name === GITIGNORE && lstatSync(path).isSymbolicLink())
			throw new Error("it is a symlink, which git does not follow either");
		const text = decodeText(readRegularFile(path, MAX_MEGABYTES));
		if (text.split("\n").some((line) => line.length > MAX_RULE_CHARS && !line.startsWith("#")))
			throw new Error("one of its rules is too long");
		const rules = ignore({ ignorecase: false });
		if (!finishesInTime(() => rules.add(text))) throw new Error("it has too many rules");
		return [{ path, folder: join(folder, sep), rules, rulesByDepth: new Map() }];
	} catch (error) {
		if (!hasErrorCode(error, "ENOENT") && !hasErrorCode(error, "ENOTDIR")) state.unusable.set(path, messageOf(error));
		return [];
	}
}

/** The ignore files that apply inside a folder, innermost first, given the `outer` ones from above. */
export const withGitignoreOf = (folder: string, outer: IgnoreFile[], state: IgnoreState): IgnoreFile[] => [
	...loadIgnoreFile(folder, GITIGNORE, state),
	...outer,
];

/** The ignore files that a repository starts with. No rules from outside apply, even in a nested repository. */
export const repositoryExcludes = (root: string, state: IgnoreState): IgnoreFile[] =>
	loadIgnoreFile(root, REPOSITORY_EXCLUDES, state);

/**
 * The `ignore` package ignores everything in an ignored folder, even if a deeper .gitignore has un-ignored that folder.
 * A search only enters folders that are not ignored, so rules are added that un-ignore the first `depth` levels.
 */
function rulesAtDepth({ rules, rulesByDepth }: IgnoreFile, depth: number): Ignore {
	return getOrInsert(rulesByDepth, depth, () => {
		const foldersAbove = Array.from({ length: depth }, (_, level) => `!/${"*/".repeat(level + 1)}`);
		return ignore({ ignorecase: false, allowRelativePaths: true }).add(rules).add(foldersAbove);
	});
}

/** The innermost file with a rule for the path decides. Rules can be very slow, so run this under a time limit. */
export function isIgnored(files: IgnoreFile[], path: string, isFolder: boolean, state: IgnoreState): boolean {
	for (const file of files) {
		if (state.unusable.has(file.path)) continue;
		const names = path.slice(file.folder.length).split(sep);
		state.matching = file.path;
		const { ignored, unignored } = rulesAtDepth(file, names.length - 1).test(names.join("/") + (isFolder ? "/" : ""));
		state.matching = undefined;
		if (ignored || unignored) return ignored;
	}
	return false;
}

/** After a time-out: stops applying the file that was being matched. Returns false if the time went elsewhere. */
export function dropSlowIgnoreFile(state: IgnoreState): boolean {
	if (state.matching === undefined) return false;
	state.unusable.set(state.matching, TOO_SLOW);
	state.matching = undefined;
	return true;
}

/** The ignore files above `base`, from its repository's root down, or from `cwd` down outside a repository. */
export async function ignoreFilesAbove(base: string, cwd: string, state: IgnoreState): Promise<IgnoreFile[]> {
	const upwards = foldersUpFrom(base);
	const root = upwards.find((folder) => existsSync(join(folder, ".git"))) ?? (upwards.includes(cwd) ? cwd : base);
	let files = root === base ? [] : repositoryExcludes(root, state);
	for (const folder of upwards.slice(0, upwards.indexOf(root)).reverse()) {
		files = withGitignoreOf(dirname(folder), files, state);
		function forgetRulesIfIgnored(): void {
			// The pattern has named this ignored folder, so what is in it is wanted.
			if (isIgnored(files, folder, true, state)) files = [];
		}
		if (files.length > 0) await forEachInTime([folder], forgetRulesIfIgnored, () => dropSlowIgnoreFile(state));
	}
	return files;
}
