// Which entries of a folder are not part of the project. In a repository, git decides. Elsewhere, or if git cannot be
// asked, the .gitignore files are applied here. Globs and the index both use these rules.
import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { foldersUpFrom } from "../../disk/index.ts";
import { askGit, GitError, type GitListing, type Wanted } from "./git-listing.ts";
import {
	GITIGNORE,
	type IgnoreFile,
	type IgnoreState,
	ignoreFilesAbove,
	isIgnored,
	repositoryExcludes,
	withGitignoreOf,
} from "./ignore-rules.ts";

/** A project's ignore rules do not apply inside these folders. */
const OUTSIDE_THE_PROJECT = [".git", "node_modules"];

export interface Rules {
	/** Tests whether git lists a path. */
	git?: GitListing;
	/** Innermost first. Empty if `git` is set. */
	ignoreFiles: IgnoreFile[];
}

export const NO_RULES: Rules = { ignoreFiles: [] };

/** What all the folders of one search share. */
export interface Search extends IgnoreState, Wanted {
	signal?: AbortSignal;
}

export interface Place {
	path: string;
	/** With all symlinks resolved. */
	realPath: string;
}

/** The rules from git's listing. Undefined outside a repository, or if git fails. A failure is noted in `search`. */
async function rulesFromGit(root: string, folder: string, search: Search): Promise<Rules | undefined> {
	try {
		const answer = await askGit(root, folder, search, search.signal);
		if (answer === "no repository") return undefined;
		// The search has named this ignored folder, so what is in it is wanted.
		return answer === "ignored folder" ? NO_RULES : { git: answer, ignoreFiles: [] };
	} catch (error) {
		if (!(error instanceof GitError)) throw error;
		search.unusable.set(join(root, ".git"), `${error.message}, so only .gitignore files were applied`);
		return undefined;
	}
}

/** The rules that a folder inherits from its ancestors, for where a search starts or follows a symlink. */
export async function rulesAbove({ path, realPath }: Place, cwd: string, search: Search): Promise<Rules> {
	const root = foldersUpFrom(realPath).find((folder) => existsSync(join(folder, ".git")));
	const isOutsideTheProject = realPath
		.slice((root ?? realPath).length)
		.split(sep)
		.some((name) => OUTSIDE_THE_PROJECT.includes(name));
	// At a repository's root, `rulesInside` asks git.
	if (root === realPath || isOutsideTheProject) return NO_RULES;
	const fromGit = root === undefined ? undefined : await rulesFromGit(root, realPath, search);
	return fromGit ?? { ignoreFiles: await ignoreFilesAbove(path, cwd, search) };
}

/** The rules for a folder's entries, given the `outer` rules from above. */
export async function rulesInside(
	{ path, realPath }: Place,
	hasEntry: (name: string) => boolean,
	outer: Rules,
	search: Search,
): Promise<Rules> {
	const isRepositoryRoot = hasEntry(".git");
	if (outer.git && !isRepositoryRoot) return outer;
	const fromGit = isRepositoryRoot ? await rulesFromGit(realPath, realPath, search) : undefined;
	if (fromGit) return fromGit;
	const fromAbove = isRepositoryRoot ? repositoryExcludes(path, search) : outer.ignoreFiles;
	return { ignoreFiles: hasEntry(GITIGNORE) ? withGitignoreOf(path, fromAbove, search) : fromAbove };
}

/** Ignore files can be very slow to match, so where there are any, run this under a time limit. */
export const isIgnoredByRules = (
	{ git, ignoreFiles }: Rules,
	entry: Place,
	isFolder: boolean,
	search: Search,
): boolean => (git ? !git(entry.realPath) : isIgnored(ignoreFiles, entry.path, isFolder, search));
