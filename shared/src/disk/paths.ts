import { realpathSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";

/** Whether the path is a folder, or a symlink to one. */
export const isFolder = (path: string): Promise<boolean> =>
	stat(path).then(
		(stats) => stats.isDirectory(),
		() => false,
	);

/** The path with its symlinks resolved. A file that is gone, or that is on another machine, keeps its absolute path. */
export function realPathOrSelf(path: string): string {
	try {
		return realpathSync.native(path);
	} catch {
		return resolve(path);
	}
}

export const withForwardSlashes = (path: string): string => path.split(sep).join("/");

/** The path from `folder`, with forward slashes. It is empty for the folder itself, and starts with `..` outside it. */
export const pathFrom = (folder: string, path: string): string => withForwardSlashes(relative(folder, path));

/** For a path that `pathFrom` gave. */
export const isOutside = (path: string): boolean => path === ".." || path.startsWith("../") || isAbsolute(path);

/** `folder` and all above it, nearest first. */
export const foldersUpFrom = (folder: string): string[] =>
	folder === dirname(folder) ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
