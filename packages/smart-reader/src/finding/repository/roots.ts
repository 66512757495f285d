// Decides which folder's index answers a question. Paths are absolute, unless a comment says otherwise.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { foldersUpFrom, isOutside, pathFrom } from "@pi-lean/core/disk";
import { isInnerWorktree } from "@pi-lean/core/files/glob";
import { takeWhile } from "es-toolkit/array";

const PACKAGE_FILES = ".git package.json pyproject.toml setup.py go.mod Cargo.toml pom.xml composer.json".split(" ");

/** Where a file system ignores case, only the native call gives a name as it is spelt on the disk. */
export const realPathOf = (path: string): string => realpathSync.native(path);

/** The inverse of `pathFrom`. A path with `..` starts from the root's real path, as it does for the file system. */
export const absoluteOf = (root: string, path: string): string => join(isOutside(path) ? realPathOf(root) : root, path);

/** The home folder and the root of the disk hold many projects, and are not projects themselves. */
const canBeProject = (folder: string): boolean => folder !== homedir() && folder !== dirname(folder);

/** `folder` and those above it, nearest first, as far as they can be a project. */
const possibleProjects = (folder: string): string[] => takeWhile(foldersUpFrom(folder), canBeProject);

const holds = (folder: string, name: string): boolean => existsSync(join(folder, name));

export const manifestFolderOf = (file: string): string | undefined =>
	possibleProjects(dirname(file)).find((folder) => PACKAGE_FILES.some((name) => holds(folder, name)));

/** The package that a file is part of. Without a manifest, that is the folder from which Python would import it. */
export const packageFolderOf = (file: string): string =>
	manifestFolderOf(file) ??
	possibleProjects(dirname(file)).find((folder) => !holds(folder, "__init__.py")) ??
	dirname(file);

/** The working folder if `folder` is part of its project, so that all the project's folders share one index. */
export function rootForFolder(folder: string, cwd: string): string {
	if (!canBeProject(cwd) || isOutside(pathFrom(cwd, folder))) return folder;
	// The working folder's list of files does not follow symlinks, so a folder behind one needs its own index.
	const isBehindSymlink = pathFrom(realPathOf(cwd), realPathOf(folder)) !== pathFrom(cwd, folder);
	if (isBehindSymlink) return folder;
	const inner = possibleProjects(folder).filter((each) => !isOutside(pathFrom(cwd, each)));
	return inner.find((each) => holds(each, ".git")) ?? cwd;
}

/**
 * The working folder, wherever the file is, since the uses there matter most. Only a file in another git repository,
 * or in a linked worktree, gets that checkout as its root. `path` is the file's real path, from the root.
 */
export function rootForFile(file: string, cwd: string): { root: string; path: string } {
	const real = realPathOf(file);
	const path = pathFrom(realPathOf(cwd), real);
	const repository = possibleProjects(dirname(real)).find((folder) => holds(folder, ".git"));
	const isInWorktree = repository !== undefined && isInnerWorktree(repository, realPathOf(cwd));
	if (canBeProject(cwd) && !isOutside(path) && !isInWorktree) return { root: cwd, path };
	if (isInWorktree && !isOutside(path))
		return { root: join(cwd, pathFrom(realPathOf(cwd), repository)), path: pathFrom(repository, real) };
	// On Windows, no relative path leads from the working folder to another drive.
	const isOnOtherDrive = isAbsolute(path);
	if (repository === undefined && canBeProject(cwd) && !isOnOtherDrive) return { root: cwd, path };
	const root = repository ?? packageFolderOf(real);
	return { root, path: pathFrom(root, real) };
}
