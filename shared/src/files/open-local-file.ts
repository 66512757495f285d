import { readFile, stat } from "node:fs/promises";
import { decodeText, hashText } from "../text/index.ts";
import { identifyFile, inodeOf } from "./paths.ts";

/** Our readers show nothing of a larger file. */
const MAX_BYTES = 5 * 1024 * 1024;

/** A file as it is now. It bypasses `read`, so its text is for comparing, and never to be shown. */
export interface LocalFile {
	/** Absolute, with symlinks resolved. */
	file: string;
	isMissing: boolean;
	/** Absent where it cannot be had, as when an extension has pointed pi's tools at another machine. */
	content?: { text: string; hash: string; inode?: string };
}

export async function openLocalFile(path: string, cwd: string, isLocal: boolean): Promise<LocalFile> {
	const file = await identifyFile(path, cwd);
	if (!isLocal) return { file, isMissing: false };
	const stats = await stat(file).catch(() => undefined);
	const isReadable = stats?.isFile() && stats.size <= MAX_BYTES;
	const text = isReadable ? await readFile(file).then(decodeText, () => undefined) : undefined;
	const content = text === undefined ? undefined : { text, hash: hashText(text), inode: inodeOf(file) };
	return { file, isMissing: !stats, content };
}
