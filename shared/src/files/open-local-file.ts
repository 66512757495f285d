import { existsSync, statSync } from "node:fs";
import { readRegularFile } from "../disk/index.ts";
import { decodeText, hashText } from "../text/index.ts";
import { identifyFile, inodeOf, type PathRule } from "./paths.ts";

/** Our readers show nothing of a larger file. */
const MAX_MEGABYTES = 5;

/** A file as it is now on the disk. The text has not come through `read`, so it may be compared but never shown. */
export interface LocalFile {
	/** Absolute, with symlinks resolved. */
	file: string;
	isMissing: boolean;
	/** Absent if the file cannot be read, or if an extension has pointed pi's tools at another machine. */
	content?: { text: string; hash: string; inode?: string; modifiedAt: number };
}

function textOnDisk(file: string): string | undefined {
	try {
		return decodeText(readRegularFile(file, MAX_MEGABYTES));
	} catch {
		return undefined;
	}
}

export async function openLocalFile(path: string, cwd: string, isLocal: boolean, rule?: PathRule): Promise<LocalFile> {
	const file = await identifyFile(path, cwd, rule);
	if (!isLocal) return { file, isMissing: false };
	const text = textOnDisk(file);
	if (text === undefined) return { file, isMissing: !existsSync(file) };
	const content = { text, hash: hashText(text), inode: inodeOf(file), modifiedAt: statSync(file).mtimeMs };
	return { file, isMissing: false, content };
}
