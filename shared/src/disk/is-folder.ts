import { stat } from "node:fs/promises";

/** Whether the path is a folder, or a symlink to one. */
export const isFolder = (path: string): Promise<boolean> =>
	stat(path).then(
		(stats) => stats.isDirectory(),
		() => false,
	);
