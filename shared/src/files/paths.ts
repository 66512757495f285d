import { realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { createReadToolDefinition, type ExtensionToolContext } from "@earendil-works/pi-coding-agent";

/** On Windows, pi also translates a path that starts with a slash. */
const PLAIN_PATH = sep === "/" ? /^[\w./-]+$/ : /^[\w.][\w./-]*$/;
/** pi's `read` turns these into plain spaces, except in a URL. */
const UNICODE_SPACE = /[\u00A0\u2000-\u200A\u202F\u205F\u3000]/;

/**
 * The absolute path that pi's `read` would open: `@`, `~`, `file://`, Unicode spaces, macOS names.
 * pi does not export these rules, so this starts a read and stops it at its first look at the file.
 */
export function resolvePath(path: string, cwd: string): Promise<string> {
	return new Promise((found, reject) => {
		const stop = (absolute: string): Promise<never> => {
			found(absolute);
			return Promise.reject(new Error("Only the path was wanted"));
		};
		const read = createReadToolDefinition(cwd, { operations: { access: stop, readFile: stop } });
		// `read` needs no context here, though its type asks for one.
		const noContext: ExtensionToolContext = Object.create(null);
		read.execute("resolve", { path }, undefined, undefined, noContext).catch(reject);
	});
}

/** One name for a file, however a call spelt it and through whichever symlink. */
export async function identifyFile(path: string, cwd: string): Promise<string> {
	// Asking pi is slow enough to matter in a long session, and none of its rules touches a plain path.
	const absolute = PLAIN_PATH.test(path) ? resolve(cwd, path) : await resolvePath(path, cwd);
	try {
		return realpathSync.native(absolute);
	} catch {
		// A file that is gone, or that lives where an overriding `read` looks, has no real path here.
		return absolute;
	}
}

/** What stays the same when a file is moved, linked or changed in place. An inode's number alone is used again. */
export function inodeOf(absolute: string): string | undefined {
	try {
		const { dev, ino, birthtimeNs } = statSync(absolute, { bigint: true });
		return `${dev}:${ino}:${birthtimeNs}`;
	} catch {
		return undefined;
	}
}

/** Relative to `cwd` with forward slashes when it lies inside, and absolute otherwise. */
export function displayPath(absolute: string, cwd: string): string {
	const inside = relative(cwd, absolute);
	const isOutside = inside === ".." || inside.startsWith(`..${sep}`) || isAbsolute(inside);
	return (isOutside ? absolute : inside || ".").split(sep).join("/");
}

/** A name for a file that pi's path rules lead back to it. */
export function pathForRead(absolute: string, cwd: string): string {
	const path = displayPath(absolute, cwd);
	if (UNICODE_SPACE.test(path)) return pathToFileURL(absolute).href;
	return /^[@~]/.test(path) ? `./${path}` : path;
}
