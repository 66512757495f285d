import { realpathSync } from "node:fs";
import { stat } from "node:fs/promises";
import { resolve } from "node:path";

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
