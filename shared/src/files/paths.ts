// pi does not export its rules for paths, and they differ between its versions. So to resolve a path, this starts one
// of pi's own tools, and stops the tool as soon as it has said which path it would use.
import { statSync } from "node:fs";
import { lstat } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import {
	createLsToolDefinition,
	createReadToolDefinition,
	type ExtensionToolContext,
} from "@earendil-works/pi-coding-agent";
import { isOutside, pathFrom, realPathOrSelf, withForwardSlashes } from "../disk/index.ts";
import { hasErrorCode } from "../text/index.ts";

/** A path that pi resolves as `resolve` does. On Windows, pi also translates a path that starts with a slash. */
const PLAIN_PATH = sep === "/" ? /^[\w./-]+$/ : /^[\w.][\w./-]*$/;
/** pi expands a leading `~`. pi 1.10 also drops a leading `@`, and turns Unicode spaces into plain ones. */
const MAY_BE_REWRITTEN = /^[@~]|[\u00A0\u2000-\u200A\u202F\u205F\u3000]/;
/** The tools need no context here, though their types ask for one. */
const NO_CONTEXT: ExtensionToolContext = Object.create(null);

const stopTool = (): Promise<never> => Promise.reject(new Error("Only the path was wanted"));

/** `write` takes a path as it is written. `read` and `edit` also try macOS's forms of accents, quotes and spaces. */
export type PathRule = "read" | "write";

/** The first spelling that names something on the disk, or else the path as it is written. */
function resolveAsRead(path: string, cwd: string): Promise<string> {
	return new Promise((found, reject) => {
		let asWritten: string | undefined;
		async function access(spelling: string): Promise<void> {
			asWritten ??= spelling;
			await lstat(spelling).catch((error: unknown) => {
				// This error makes pi go on to the next spelling.
				if (hasErrorCode(error, "ENOENT")) throw error;
			});
			found(spelling);
			return stopTool();
		}
		createReadToolDefinition(cwd, { operations: { access, readFile: stopTool } })
			.execute("resolve", { path }, undefined, undefined, NO_CONTEXT)
			.catch((error: unknown) => (asWritten === undefined ? reject(error) : found(asWritten)));
	});
}

/** `ls` looks first at the path that `write` would use, and unlike `write` it does not queue behind other changes. */
function resolveAsWritten(path: string, cwd: string): Promise<string> {
	return new Promise((found, reject) => {
		function exists(asWritten: string): Promise<never> {
			found(asWritten);
			return stopTool();
		}
		createLsToolDefinition(cwd, { operations: { exists, stat: stopTool, readdir: stopTool } })
			.execute("resolve", { path }, undefined, undefined, NO_CONTEXT)
			.catch(reject);
	});
}

/** The absolute path that pi's tool would use: `~`, `file://`, and for a read the spellings of macOS names. */
export async function resolvePath(path: string, cwd: string, rule: PathRule = "read"): Promise<string> {
	// A plain path is resolved here, since asking pi is slow enough to matter in a long session.
	if (PLAIN_PATH.test(path)) return resolve(cwd, path);
	return rule === "read" ? resolveAsRead(path, cwd) : resolveAsWritten(path, cwd);
}

/** One name for a file, however a call spelt it and through whichever symlink. */
export async function identifyFile(path: string, cwd: string, rule: PathRule = "read"): Promise<string> {
	return realPathOrSelf(await resolvePath(path, cwd, rule));
}

/** An identity that stays the same when a file is moved, linked or changed in place. Inode numbers alone are reused. */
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
	const inside = pathFrom(cwd, absolute);
	return isOutside(inside) ? withForwardSlashes(absolute) : inside || ".";
}

/** The simplest path to a file that pi's rules for paths resolve to that same file. */
export async function pathForRead(absolute: string, cwd: string): Promise<string> {
	const path = displayPath(absolute, cwd);
	if (!MAY_BE_REWRITTEN.test(path)) return path;
	for (const name of [path, `./${path}`]) if ((await resolveAsWritten(name, cwd)) === absolute) return name;
	return pathToFileURL(absolute).href;
}
