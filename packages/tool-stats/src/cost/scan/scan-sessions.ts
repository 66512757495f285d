// The bills of all session files that have changed since a given time, with copied history counted once.
// A fork repeats the payments of its parent: those are its "copies", and the parent's are the "originals".
import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import {
	createOriginals,
	findSessionFiles,
	type Header,
	type Originals,
	readHeader,
	type SubAgents,
	subAgentsAmong,
	usageLogIn,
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
			// A copied file can have any mtime, but its ctime is never older than the copy.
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

/** A bill's sums leave out the copies, so they are out of date once an original has been deleted or has turned up. */
function hasSameCopies({ keys, copies }: FileBill | Bookmark, originals: Originals): boolean {
	const copiesNow: number[] = [];
	// `keys` has two numbers for each payment, and `copies` has the indices of payments.
	for (let at = 0; at < keys.length; at += 2)
		if (originals.has(keys[at] ?? 0, keys[at + 1] ?? 0)) copiesNow.push(at / 2);
	return copiesNow.join() === copies.join();
}

/** Sums are also out of date once a sub-agent's session has been deleted or has turned up. */
const hasSameSubAgents = (path: string, { subAgents: before }: FileBill, subAgents: SubAgents): boolean =>
	!before || before.files.join("\n") === subAgents.filesOf(path, before.named).join("\n");

/**
 * Resumes from the file's bookmark if possible. The first attempt keeps only the ledger's recent states, to save time
 * and memory. It throws if the conversation branches from further back, and the file is then read with all states.
 */
async function readSession(
	{ path, header }: SessionFile,
	bookmark: Bookmark | undefined,
	originals: Originals,
	onRead: (offset: number) => void,
): Promise<Bookmark> {
	const canResume = bookmark && hasOnlyGrown(path, bookmark) && hasSameCopies(bookmark, originals);
	try {
		return await readToEnd(path, canResume ? bookmark : bookmarkAtStart(header), {
			originals,
			onRead,
			dropsOldStates: true,
		});
	} catch {
		return readToEnd(path, bookmarkAtStart(header), { originals, onRead, dropsOldStates: false });
	}
}

/** `bills` has the oldest first. `skippedFiles` has each file or folder that was passed over, with the cause. */
export async function scanSessions(since: number, { agentFolder, folders, onProgress }: ScanOptions) {
	const { files: paths, failures: skippedFiles } = await findSessionFiles(folders, usageLogIn(agentFolder));
	const bills: BilledFile[] = [];
	const cache = loadCache(agentFolder);
	const files = await listFiles(paths, since, cache, skippedFiles);
	const originals = createOriginals();
	const subAgents = subAgentsAmong(paths);
	const unreadBytes = sum(files.map(({ cached, size }) => (cached ? 0 : size)));
	let readBytes = 0;
	let hasCacheChanged = false;
	let problems: string[] = [];
	function noteSaveError(error: unknown): void {
		problems = [`The cache cannot be written, so each report reads every file: ${messageOf(error)}`];
	}

	async function readBill(file: SessionFile): Promise<FileBill> {
		const { path, header, stamp, size } = file;
		const bookmark = cache.has(path) ? loadBookmark(agentFolder, path) : undefined;
		const onRead = (offset: number) => onProgress(Math.min(1, (readBytes + offset) / (unreadBytes || size)));
		const atEnd = await readSession(file, bookmark, originals, onRead);
		await saveBookmark(agentFolder, path, atEnd).catch(noteSaveError);
		const bill = await billOf(path, header, atEnd, subAgents);
		cache.set(path, { stamp, bill });
		readBytes += size;
		hasCacheChanged = true;
		return bill;
	}

	for (const file of files) {
		const { path, cached } = file;
		const isCurrent = cached && hasSameCopies(cached, originals) && hasSameSubAgents(path, cached, subAgents);
		try {
			const bill = isCurrent ? cached : await readBill(file);
			originals.add(bill.keys);
			bills.push({ path, bill });
		} catch (error) {
			skippedFiles.push(`${path}: ${messageOf(error)}`);
		}
	}

	// Another pi may look in other folders, so only what is gone from the disk leaves the cache.
	const found = new Set(paths);
	const deleted = [...cache.keys()].filter((path) => !found.has(path) && !existsSync(path));
	for (const path of deleted) cache.delete(path);
	if (hasCacheChanged || deleted.length > 0) await saveCache(agentFolder, cache).catch(noteSaveError);
	return { bills, skippedFiles, problems };
}
