import { homedir } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const HOME_FOLDER = /^~(?=$|[\\/])/;

/** The absolute path for one that a person or a model wrote, which may start with `~` or be a file URL. */
export function expandPath(path: string, cwd = "."): string {
	try {
		return path.startsWith("file://") ? fileURLToPath(path) : resolve(cwd, path.replace(HOME_FOLDER, homedir));
	} catch {
		// A URL that names no local file.
		return resolve(cwd, path);
	}
}
