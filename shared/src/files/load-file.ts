// Our tools must not become a way around the user's other extensions: what `read` delivers wins.
import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { decodeText, messageOf } from "../text/index.ts";
import { resolvePath } from "./paths.ts";
import { parseReadPage, type ReadPage } from "./read-output.ts";
import type { Reader } from "./reader.ts";

const MAX_BYTES = 5 * 1024 * 1024;
/** `read` scans the whole file for each page. After this many unaltered ones, the disk gives the rest. */
const MAX_COMPARED_PAGES = 20;
const MAX_PAGES = 200;
/** A NUL this early means binary, as it does to git. */
const SNIFFED_CHARS = 8000;

const CAUSES: Record<string, string> = {
	ENOENT: "no such file",
	ENOTDIR: "no such file",
	EACCES: "unreadable: permission denied",
	EPERM: "unreadable: permission denied",
	EISDIR: "is a directory",
	ELOOP: "unreadable: its symlinks form a loop",
	ENAMETOOLONG: "the name is too long",
};

/** A file that cannot be shown. The message is the cause, without the path. */
export class LoadError extends Error {
	override name = "LoadError";
}

export interface LoadedFile {
	text: string;
	/** Its size on disk, or as delivered. */
	bytes: number;
	/** Only the beginning could be had. */
	partial: boolean;
	/** Some bytes were not valid text, and stand as U+FFFD. */
	lossy: boolean;
	/** The text on the local disk, when `read` delivered another. It is for comparing, and never to be shown. */
	onDisk?: string;
}

const failure = (message: string): LoadError => new LoadError(CAUSES[message.split(":", 1)[0] ?? ""] ?? message);

/** The bytes, or why they could not be read. Throws for what `read` must not even be asked: it hangs on a pipe. */
async function readDisk(path: string, cwd: string): Promise<Buffer | LoadError> {
	try {
		const absolute = await resolvePath(path, cwd);
		const stats = await stat(absolute);
		if (stats.isDirectory()) throw failure("EISDIR");
		if (!stats.isFile()) throw new LoadError("is a pipe, socket or device");
		if (stats.size > MAX_BYTES) throw new LoadError("is over 5 MB");
		return await readFile(absolute);
	} catch (error) {
		if (error instanceof LoadError) throw error;
		return failure(messageOf(error));
	}
}

function loaded(text: string, partial: boolean, disk?: Buffer): LoadedFile {
	if (text.slice(0, SNIFFED_CHARS).includes("\0")) throw new LoadError("is a binary file");
	return {
		text,
		bytes: disk?.length ?? Buffer.byteLength(text),
		partial,
		lossy: text.includes("\uFFFD") && !(disk && isUtf8(disk)),
	};
}

/**
 * A file's text as `read` delivers it, page by page, so that a block, a redaction or an override holds.
 * The disk is used only while all that `read` delivered equals it, or when there is no `read` to ask.
 */
export async function loadFile(path: string, reader: Reader): Promise<LoadedFile> {
	const disk = reader.isLocal ? await readDisk(path, reader.cwd) : undefined;
	const bytes = disk instanceof LoadError ? undefined : disk;
	// The rest of the file as an unhindered `read` gives it. Gone once a page differs.
	let expected = bytes?.toString("utf8");
	const pages: string[] = [];
	let size = 0;
	let offset: number | undefined = 1;
	while (offset !== undefined && size <= MAX_BYTES) {
		if (pages.length >= (expected === undefined ? MAX_PAGES : MAX_COMPARED_PAGES)) break;
		const delivery = await reader.read(path, offset);
		if (!delivery) break;
		if ("image" in delivery) throw new LoadError("is an image");
		if ("error" in delivery) {
			// A last line that `read` refused as too long does not say that it is the last.
			if (pages.length === 0 || !/^Offset \d+ is beyond end of file/.test(delivery.error))
				throw failure(delivery.error);
			offset = undefined;
			break;
		}
		const page: ReadPage = delivery.text === expected ? { text: expected } : parseReadPage(delivery.text, offset);
		const text = page.text ?? expected?.split("\n", 1)[0] ?? delivery.text;
		const isUnaltered = text === expected || (page.next !== undefined && expected?.startsWith(`${text}\n`));
		expected = isUnaltered ? expected?.slice(text.length + 1) : undefined;
		pages.push(text);
		size += text.length;
		offset = page.next;
	}
	if (bytes && expected !== undefined) return loaded(decodeText(bytes), false, bytes);
	if (pages.length === 0 && disk instanceof LoadError) throw disk;
	if (size > MAX_BYTES) throw new LoadError("is over 5 MB");
	const delivered = loaded(pages.join("\n").replace(/^\uFEFF/, ""), offset !== undefined);
	return { ...delivered, onDisk: bytes && decodeText(bytes) };
}
