import { readFile, stat } from "node:fs/promises";
import { identifyFile, inodeOf } from "../files/index.ts";
import { decodeText, hashText } from "../text/index.ts";

/** Our readers show nothing of a larger file. */
const MAX_BYTES = 5 * 1024 * 1024;

/** The file that a call is about to change. */
export interface Target {
	/** Absolute, with symlinks resolved. */
	file: string;
	isNew: boolean;
	/** Absent where it cannot be had, as when an extension has pointed pi's tools at another machine. */
	content?: { text: string; hash: string; inode?: string };
}

export async function openTarget(path: string, cwd: string, isLocal: boolean): Promise<Target> {
	const file = await identifyFile(path, cwd);
	if (!isLocal) return { file, isNew: false };
	const stats = await stat(file).catch(() => undefined);
	const isReadable = stats?.isFile() && stats.size <= MAX_BYTES;
	const text = isReadable ? await readFile(file).then(decodeText, () => undefined) : undefined;
	const content = text === undefined ? undefined : { text, hash: hashText(text), inode: inodeOf(file) };
	return { file, isNew: !stats, content };
}
