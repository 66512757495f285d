// The bills of all session files that have changed since a given time, with copied history counted once.
import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import {
	createOriginals,
	findSessionFiles,
	type Header,
	type Originals,
	readHeader,
	type SubAgents,
	subAgentsAmong,
} from "@pi-lean/core/recordings";
import { messageOf, sum } from "@pi-lean/core/text";
import { type Cache, loadBookmark, loadCache, saveBookmark, saveCache } from "./cache.ts";
import { type Bookmark, billOf, bookmarkAtStart, type FileBill, hasOnlyGrown, readToEnd } from "./read-file-bill.ts";

export interface ScanOptions {
	agentFolder: string;
	folders: string[];
	/** Called for each entry, with the progress from 0 to 1. */
	onProgress(share: number): void;
}

export interface BilledFile {
	path: string;
	bill: FileBill;
}

export interface Scan {
	/** Oldest first. */
	bills: BilledFile[];
	/** Each file or folder that was passed over, with the cause. */
	skippedFiles: string[];
	problems: string[];
}

interface SessionFile {
	path: string;
	header: Header;
	stamp: string;
	size: number;
	cached?: FileBill;
}

/** Oldest first, so that a payment belongs to the session that made it and not to a fork. */
async function listFiles(paths: string[], since: number, cache: Cache, skipped: string[]): Promise<SessionFile[]> {
	const files: SessionFile[] = [];
	for (const path of paths) {
		try {
			const { size, mtimeMs, ctimeMs } = await stat(path);
			// Copying can leave a file with any time of modification, but not with an older time of change.
			if (Math.max(mtimeMs, ctimeMs) < since) continue;
			const stamp = `${size} ${mtimeMs} ${ctimeMs}`;
			const known = cache.get(path);
			const cached = known?.stamp === stamp ? known.bill : undefined;
			const header = cached?.header ?? readHeader(path);
			if (header) files.push({ path, header, stamp, size, cached });
			else skipped.push(`${path}: ${size === 0 ? "it is empty" : "it is not a session file"}`);
		} catch (error) {
			skipped.push(`${path}: ${messageOf(error)}`);
		}
	}
	return files.sort((a, b) => a.header.startedAt - b.header.startedAt);
}

/** Sums leave out the copies, so they are out of date once an original has been deleted or has turned up. */
function hasSameCopies({ keys, copies }: FileBill | Bookmark, originals: Originals): boolean {
	let found = 0;
	for (let number = 0; 2 * number < keys.length; number++)
		if (originals.has(keys[2 * number] ?? 0, keys[2 * number + 1] ?? 0) && copies[found++] !== number) return false;
	return found === copies.length;
}

/** Sums are also out of date once a sub-agent's session has been deleted or has turned up. */
const hasSameSubAgents = (path: string, { subAgents: before }: FileBill, subAgents: SubAgents): boolean =>
	!before || before.files.join("\n") === subAgents.filesOf(path, before.named).join("\n");

/**
 * Goes on from the file's bookmark where that is possible. The first reading keeps only recent states, which saves time
 * and memory. If the conversation moves further back than those reach, the whole file is read again with all states.
 */
async function readSession(
	{ path, header }: SessionFile,
	bookmark: Bookmark | undefined,
	originals: Originals,
	onRead: (offset: number) => void,
): Promise<Bookmark> {
	const canResume = bookmark && hasOnlyGrown(path, bookmark) && hasSameCopies(bookmark, originals);
	try {
		return await readToEnd(path, canResume ? bookmark : bookmarkAtStart(header), { originals, onRead, forgets: true });
	} catch {
		return readToEnd(path, bookmarkAtStart(header), { originals, onRead, forgets: false });
	}
}

export async function scanSessions(since: number, { agentFolder, folders, onProgress }: ScanOptions): Promise<Scan> {
	const { files: paths, failures } = await findSessionFiles(folders, join(agentFolder, "tool-stats.jsonl"));
	const scan: Scan = { bills: [], skippedFiles: failures, problems: [] };
	const cache = loadCache(agentFolder);
	const files = await listFiles(paths, since, cache, scan.skippedFiles);
	const originals = createOriginals();
	const subAgents = subAgentsAmong(paths);
	const unreadBytes = sum(files.map(({ cached, size }) => (cached ? 0 : size)));
	let readBytes = 0;
	let hasChanged = false;
	let saveError: unknown;
	const noteSaveError = (error: unknown) => {
		saveError = error;
	};

	async function readBill(file: SessionFile): Promise<FileBill> {
		const { path, header, size } = file;
		const bookmark = cache.has(path) ? loadBookmark(agentFolder, path) : undefined;
		const onRead = (offset: number) => onProgress(Math.min(1, (readBytes + offset) / (unreadBytes || size)));
		const atEnd = await readSession(file, bookmark, originals, onRead);
		await saveBookmark(agentFolder, path, atEnd).catch(noteSaveError);
		return billOf(path, header, atEnd, subAgents);
	}

	for (const file of files) {
		const { path, stamp, size, cached } = file;
		const isCurrent = cached && hasSameCopies(cached, originals) && hasSameSubAgents(path, cached, subAgents);
		let bill = isCurrent ? cached : undefined;
		try {
			bill ??= await readBill(file);
		} catch (error) {
			scan.skippedFiles.push(`${path}: ${messageOf(error)}`);
			continue;
		}
		originals.add(bill.keys);
		scan.bills.push({ path, bill });
		if (bill === cached) continue;
		cache.set(path, { stamp, bill });
		readBytes += size;
		hasChanged = true;
	}

	// Another pi may look in other folders, so only what is gone from the disk leaves the cache.
	const found = new Set(paths);
	const deleted = [...cache.keys()].filter((path) => !found.has(path) && !existsSync(path));
	for (const path of deleted) cache.delete(path);
	if (hasChanged || deleted.length > 0) await saveCache(agentFolder, cache).catch(noteSaveError);
	if (saveError)
		scan.problems.push(`The cache cannot be written, so each report reads every file: ${messageOf(saveError)}`);
	return scan;
}
