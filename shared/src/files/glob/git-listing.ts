// Which files belong to a project, as git itself says. Only git knows the user's global excludes, and which files
// are tracked although an ignore rule matches them.
import { execFile } from "node:child_process";
import { dirname, join, sep } from "node:path";
import { promisify } from "node:util";
import { pathFrom, withForwardSlashes } from "../../disk/index.ts";
import { fieldsOf, hasErrorCode, messageOf } from "../../text/index.ts";
import { pause } from "./time-limit.ts";

const TIME_LIMIT_MS = 10_000;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
const PATHS_BETWEEN_PAUSES = 20_000;
/** git sets these for its hooks, and they would send it to another repository. */
const REPOSITORY_VARIABLES = /^GIT_(?:DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|\w+_PATHSPECS)$/;
const UNREADABLE_FOLDER = /^warning: could not open directory '(.*)\/': /gm;
/** On these systems, git's index may spell a name in another case than the disk does. */
const IGNORES_CASE = process.platform === "darwin" || process.platform === "win32";

/** What a search needs from git's listing. */
export interface Wanted {
	/** Files and folders of these names are listed even if a rule ignores them. */
	names?: readonly string[];
	/** The search does not enter subfolders. */
	isFlat?: boolean;
}

/** Whether git lists the file at this real path, or anything in the folder there. */
export type GitListing = (realPath: string) => boolean;

/** git could not be asked, though there is a repository. The message is the cause. */
export class GitError extends Error {
	override name = "GitError";
}

function runGit(root: string, folder: string, args: string[], signal?: AbortSignal) {
	const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
	// Reading the index would otherwise run the program that the repository's `core.fsmonitor` names.
	return promisify(execFile)("git", ["-c", "core.fsmonitor=false", "-C", folder, ...args], {
		// Windows looks for a program in the working folder first, so that must not be the project.
		cwd: dirname(process.execPath),
		env: { ...Object.fromEntries(inherited), LC_ALL: "C", GIT_CEILING_DIRECTORIES: dirname(root) },
		timeout: TIME_LIMIT_MS,
		maxBuffer: MAX_OUTPUT_BYTES,
		windowsHide: true,
		signal,
	});
}

function causeOf(error: unknown): string {
	const { stderr, killed } = fieldsOf(error);
	if (hasErrorCode(error, "ENOENT")) return "git is not installed";
	if (killed) return `git did not answer within ${TIME_LIMIT_MS / 1000} s`;
	return `git: ${/^fatal: (.*)/m.exec(String(stderr))?.[1] ?? messageOf(error)}`;
}

/** git on macOS reports names in Unicode's composed form (NFC), whatever form the disk has. */
const keyOf = (path: string): string => (IGNORES_CASE ? path.toLowerCase().normalize("NFC") : path);

function argumentsFor(folderFromRoot: string, { names = [], isFlat }: Wanted): string[] {
	const levelOfSubfolders = folderFromRoot ? folderFromRoot.split("/").length + 1 : 1;
	// The later of two patterns decides. The patterns after the names only save git from listing folders that are never
	// searched.
	const patterns = [
		...names.map((name) => `!${name.replace(/[\\*?[ ]/g, "\\$&")}`),
		"node_modules",
		...(isFlat ? [`/${"*/".repeat(levelOfSubfolders)}`] : []),
	];
	const excludes = patterns.map((pattern) => `--exclude=${pattern}`);
	return ["ls-files", "-z", "--full-name", "--cached", "--others", "--exclude-standard", ...excludes];
}

async function listingOf(root: string, paths: string[]): Promise<GitListing> {
	const listed = new Set<string>();
	for (const [index, path] of paths.entries()) {
		if ((index + 1) % PATHS_BETWEEN_PAUSES === 0) await pause();
		const key = keyOf(path);
		// Adds `a/b/c`, then `a/b`, then `a`, and stops at a folder that was added before.
		for (let end = key.length; end > 0 && !listed.has(key.slice(0, end)); end = key.lastIndexOf("/", end - 1))
			listed.add(key.slice(0, end));
	}
	const rootChars = join(root, sep).length;
	return (realPath) =>
		listed.has(keyOf(sep === "/" ? realPath.slice(rootChars) : withForwardSlashes(realPath.slice(rootChars))));
}

/** `check-ignore` exits with 1 for a path that no rule matches. */
const isIgnoredFolder = (root: string, folderFromRoot: string, signal?: AbortSignal): Promise<boolean> =>
	runGit(root, root, ["check-ignore", "--quiet", "--no-index", `./${folderFromRoot}`], signal).then(
		() => true,
		(error: unknown) => (fieldsOf(error).code === 1 ? false : Promise.reject(error)),
	);

/**
 * What git lists in `folder`, of the repository at `root`. Both are real paths. A submodule or another repository inside
 * is one entry, and has a listing of its own.
 */
export async function askGit(
	root: string,
	folder: string,
	wanted: Wanted,
	signal?: AbortSignal,
): Promise<GitListing | "ignored folder" | "no repository"> {
	const folderFromRoot = pathFrom(root, folder);
	try {
		if (folderFromRoot && (await isIgnoredFolder(root, folderFromRoot, signal))) return "ignored folder";
		const { stdout, stderr } = await runGit(root, folder, argumentsFor(folderFromRoot, wanted), signal);
		// Unreadable folders count as listed, so that the search also fails to read them and reports that.
		const unreadable = [...stderr.matchAll(UNREADABLE_FOLDER)].flatMap(([, path]) => path ?? []);
		return await listingOf(root, [...stdout.split("\0"), ...unreadable]);
	} catch (error) {
		signal?.throwIfAborted();
		if (String(fieldsOf(error).stderr).includes("not a git repository")) return "no repository";
		throw new GitError(causeOf(error));
	}
}
