// The cache that makes a repeated report quick. It holds the sums of each session file and, for a file that may still
// grow, a bookmark from which reading can resume. The user can delete the cache at any time.
import { createHash } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { readRegularFile } from "@pi-lean/core/disk";
import { DAY_MS, hashText } from "@pi-lean/core/text";
import { dataPath, replaceFile } from "../../agent-files.ts";
import type { Bookmark, FileBill } from "./read-file-bill.ts";

/** The bundle's name holds a hash of its code. It is part of the checksum, so a new version ignores an old cache. */
const BUNDLE_NAME = basename(import.meta.url);
const CHECKSUM_BYTES = 32;
const MAX_MEGABYTES = 256;
/** No other session file needs a bookmark: a smaller one is read in milliseconds, and one idle longer seldom grows. */
const MIN_BOOKMARKED_BYTES = 256 * 1024;
const MAX_BOOKMARKED_IDLE_MS = 2 * DAY_MS;

/** By path. `stamp` is the file's size and times when it was read. */
export type Cache = Map<string, { stamp: string; bill: FileBill }>;

const sumsPath = (agentFolder: string): string => dataPath(agentFolder, "cost.cache");
const bookmarksFolder = (agentFolder: string): string => dataPath(agentFolder, "bookmarks");
const bookmarkPath = (agentFolder: string, sessionFile: string) =>
	join(bookmarksFolder(agentFolder), hashText(sessionFile));

/** The time zone is included because the sums are by local day. Data with the right checksum needs no validation. */
const checksumOf = (data: Buffer): Buffer =>
	createHash("sha256")
		.update(`${BUNDLE_NAME} ${Intl.DateTimeFormat().resolvedOptions().timeZone}`)
		.update(data)
		.digest();

/** Undefined if the file is missing, damaged or out of date. */
function load<Value>(path: string): Value | undefined {
	try {
		const bytes = readRegularFile(path, MAX_MEGABYTES);
		const data = bytes.subarray(CHECKSUM_BYTES);
		return checksumOf(data).equals(bytes.subarray(0, CHECKSUM_BYTES)) ? deserialize(data) : undefined;
	} catch {
		return undefined;
	}
}

async function save(path: string, value: unknown): Promise<void> {
	const data = serialize(value);
	await replaceFile(path, Buffer.concat([checksumOf(data), data]));
}

const mayGrow = ({ lastTime }: { lastTime: number }): boolean => Date.now() - lastTime < MAX_BOOKMARKED_IDLE_MS;

export const loadCache = (agentFolder: string): Cache => load<Cache>(sumsPath(agentFolder)) ?? new Map();

/** Also deletes the bookmarks of sessions that are gone or have been idle for long. */
export async function saveCache(agentFolder: string, cache: Cache): Promise<void> {
	await save(sumsPath(agentFolder), cache);
	const wanted = new Set([...cache].flatMap(([path, { bill }]) => (mayGrow(bill) ? hashText(path) : [])));
	const folder = bookmarksFolder(agentFolder);
	// A name with a dot is the temporary file of another process's save.
	for (const name of await readdir(folder).catch(() => []))
		if (!wanted.has(name) && !name.includes(".")) await rm(join(folder, name), { force: true });
}

export const loadBookmark = (agentFolder: string, sessionFile: string) =>
	load<Bookmark>(bookmarkPath(agentFolder, sessionFile));

export async function saveBookmark(agentFolder: string, sessionFile: string, bookmark: Bookmark): Promise<void> {
	if (bookmark.end >= MIN_BOOKMARKED_BYTES && mayGrow(bookmark))
		await save(bookmarkPath(agentFolder, sessionFile), bookmark);
}
