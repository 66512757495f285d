// The files of a repository as they are on the disk now, each with its row in the index.
import { type Stats, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { isOutside, pathFrom, readRegularFile } from "@pi-lean/core/disk";
import { listFiles } from "@pi-lean/core/files/glob";
import { decodeText, isBinary, plural, printable } from "@pi-lean/core/text";
import { chunk } from "es-toolkit/array";
import { familyOfPath, isInFolder } from "../facts/file-kinds.ts";
import type { Delivery, Store, StoredFile } from "../store/store.ts";
import { hasLongLine, withLongLinesEmptied } from "./long-lines.ts";
import { absoluteOf, manifestFolderOf, packageFolderOf, realPathOf } from "./roots.ts";
import { type TimeBudget, yieldToEventLoop } from "./time-budget.ts";

const MAX_ENTRIES = 300_000;
const TOO_MANY_ENTRIES = "the folder has over 300,000 entries, and the deepest are left out";
/** Larger files cannot be loaded through `read`, so they are not searched at all. */
const MAX_MEGABYTES = 5;
/** Larger code is nearly always data. It is searched for a name when one is asked for, and not indexed. */
const MAX_INDEXED_CODE_BYTES = 1024 * 1024;
const MAX_INDEXED_NON_CODE_BYTES = 256 * 1024;
const BINARY =
	/\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|tgz|xz|bz2|jar|wasm|woff2?|ttf|otf|mp[34]|so|dll|exe|[oa]|class|pyc|sqlite[\w-]*)$/i;
/** A name that starts with a dot, other than `..` and the folders of CI services. */
const HIDDEN = /(?:^|\/)\.(?!\.\/|(?:github|gitlab|circleci)\/)/;
const REMOVED_AT_ONCE = 500;
const MAX_NAMED_LINKS = 3;

export interface RepoFile {
	/** From the root, with forward slashes. */
	path: string;
	bytes: number;
	stamp: string;
	/** The file's row in the index, which may date from before its last change. */
	stored?: StoredFile;
	/** The index holds the file's present text. */
	isCurrent: boolean;
}

export interface Delivered {
	/** Empty for a refused file. */
	text: string;
	delivery: Delivery;
}

export interface Repository {
	root: string;
	store: Store;
	files: Map<string, RepoFile>;
	/** The files that have a row in the index, by its id. */
	byId: Map<number, RepoFile>;
	/** Files and folders that could not be read, and code files that are too large to read. */
	unread: Set<string>;
	/** The files that were seen to have a line that is too long for `read`. */
	withLongLines: Set<string>;
	/** The texts that `read` has refused or changed during this call. */
	delivered: Map<string, Delivered>;
	/** Notices about anything else that the list of files lacks. */
	gaps: string[];
	/** The symlinks, which are not followed. */
	symlinks: string[];
	/** The folder that `addWithPackage` added to the list. */
	addedPackage?: string;
}

/**
 * A stamp changes whenever the file does. A file written within the current tick of the file system's clock could
 * change again unnoticed, so it gets the empty stamp, which never counts as current.
 */
function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
	// A time in whole seconds suggests a coarse clock, such as FAT's.
	const tickMs = ctimeMs % 1000 === 0 ? 2000 : 20;
	return Math.abs(Date.now() - ctimeMs) < tickMs ? "" : `${size} ${Math.round(mtimeMs)} ${Math.round(ctimeMs)} ${ino}`;
}

/** Hidden files that are not code are left out, since that is where secrets are kept. */
const isWanted = (path: string): boolean =>
	familyOfPath(path) !== undefined || !(BINARY.test(path) || HIDDEN.test(path));

/** `absoluteOf` normalises each path, which is too slow for every file of a repository. */
const placeOnDisk = ({ root }: Repository, path: string): string =>
	isOutside(path) ? absoluteOf(root, path) : root + sep + path;

/** Takes a file into the list, unless it is too large. */
function addFile(repository: Repository, path: string, stored?: StoredFile): void {
	let stats: Stats;
	try {
		stats = statSync(placeOnDisk(repository, path));
	} catch {
		repository.unread.add(path);
		return;
	}
	if (stats.size > MAX_MEGABYTES * 1024 * 1024) {
		if (familyOfPath(path)) repository.unread.add(path);
		return;
	}
	const stamp = stampOf(stats);
	const file = { path, bytes: stats.size, stamp, stored, isCurrent: stamp !== "" && stored?.stamp === stamp };
	repository.files.set(path, file);
	if (file.isCurrent && stored?.hasLongLines) repository.withLongLines.add(path);
	if (stored) repository.byId.set(stored.id, file);
}

export async function openRepository(root: string, store: Store, budget: TimeBudget): Promise<Repository> {
	// The rows are read before the folders. Otherwise a row that another process adds for a new file would look like that
	// of a deleted file.
	const stored = store.allFiles();
	const list = await listFiles(root, MAX_ENTRIES, budget.signal);
	const gaps = list.stoppedEarly ? [TOO_MANY_ENTRIES] : [];
	const [unusable] = list.unusableIgnoreFiles;
	if (unusable)
		gaps.push(printable(`the rules in ${relative(root, unusable.path)} were not applied (${unusable.cause})`));
	const repository: Repository = {
		root,
		store,
		files: new Map(),
		byId: new Map(),
		unread: new Set(list.unreadable),
		withLongLines: new Set(),
		delivered: new Map(),
		gaps,
		symlinks: list.links.filter(isWanted),
	};
	for (const [count, path] of list.files.entries()) {
		if (count % 1000 === 0) await yieldToEventLoop(budget);
		if (isWanted(path)) addFile(repository, path, stored.get(path));
	}
	const gone = [...stored.values()].filter(({ id }) => !repository.byId.has(id)).map(({ id }) => id);
	for (const ids of chunk(gone, REMOVED_AT_ONCE)) {
		store.remove(ids);
		await yieldToEventLoop(budget);
	}
	return repository;
}

/** An ignored file's package, such as `node_modules/a`, or else the outermost unlisted folder. "" if there is none. */
function unlistedFolderOf(repository: Repository, realRoot: string, path: string): string {
	const parents = path.split("/").map((_, depth, names) => names.slice(0, depth).join("/"));
	const unlisted = parents.filter((each) => each && !each.endsWith("node_modules") && hasNoFilesIn(repository, each));
	const withManifest = pathFrom(realRoot, manifestFolderOf(join(realRoot, path)) ?? realRoot);
	return unlisted.includes(withManifest) ? withManifest : (unlisted[0] ?? "");
}

/**
 * Adds a file that is ignored or outside the root to the list, with the rest of its package, for this question only.
 * Returns the folder that has been added for this question, if any.
 */
export async function addWithPackage(repository: Repository, path: string, budget: TimeBudget) {
	const { files, store } = repository;
	if (files.has(path)) return repository.addedPackage;
	const root = realPathOf(repository.root);
	const folder = isOutside(path)
		? pathFrom(root, packageFolderOf(join(root, path)))
		: unlistedFolderOf(repository, root, path);
	const list = folder ? await listFiles(join(root, folder), MAX_ENTRIES, budget.signal) : undefined;
	const added = list?.files.filter(isWanted).map((each) => pathFrom(root, join(root, folder, each))) ?? [];
	for (const each of [path, ...added]) {
		if (!files.has(each)) addFile(repository, each, store.fileAt(each));
		await yieldToEventLoop(budget);
	}
	if (list?.stoppedEarly) repository.gaps.push(TOO_MANY_ENTRIES);
	repository.addedPackage = folder || undefined;
	return repository.addedPackage;
}

/**
 * The text that `read` would deliver with no extension in the way. It is empty for a binary file. A file that cannot be
 * read gives nothing, and is added to `unread`.
 */
export function textOnDisk(repository: Repository, path: string): string | undefined {
	try {
		const bytes = readRegularFile(placeOnDisk(repository, path), MAX_MEGABYTES);
		if (hasLongLine(bytes)) repository.withLongLines.add(path);
		const text = decodeText(bytes);
		if (isBinary(text)) return "";
		return repository.withLongLines.has(path) ? withLongLinesEmptied(text) : text;
	} catch {
		repository.unread.add(path);
		return undefined;
	}
}

/** The id of the file's row in the index. A file without a row gets an id that no row has. */
export const idOf = (file: RepoFile | undefined): number => file?.stored?.id ?? -1;

export const filesWithIds = ({ byId }: Repository, ids: Iterable<number>): RepoFile[] =>
	[...ids].flatMap((id) => byId.get(id) ?? []);

export const filesWhere = ({ files }: Repository, accepts: (file: RepoFile) => unknown): RepoFile[] =>
	[...files.values()].filter(accepts);

/** Whether `read` refused the file or changed its text when it was last asked. */
export const isWithheld = ({ stored }: RepoFile): boolean => stored !== undefined && stored.delivery !== "as on disk";

export const deliveryOf = ({ delivered, files }: Repository, path: string): Delivery =>
	(delivered.get(path) ?? files.get(path)?.stored)?.delivery ?? "as on disk";

/** A file's text, with any refusal or change by `read` that is already known. Nothing if it cannot be read. */
export const textAsDelivered = (repository: Repository, path: string): string | undefined =>
	repository.delivered.get(path)?.text ??
	(deliveryOf(repository, path) === "refused" ? "" : textOnDisk(repository, path));

export const isIndexable = ({ path, bytes }: RepoFile): boolean =>
	bytes <= MAX_INDEXED_NON_CODE_BYTES || (bytes <= MAX_INDEXED_CODE_BYTES && familyOfPath(path) !== undefined);

/** The files that have yet to be indexed. */
export const waitingFiles = (repository: Repository): RepoFile[] =>
	filesWhere(repository, (file) => !file.isCurrent && isIndexable(file) && !repository.unread.has(file.path));

/** Whether a symlink leads to a folder or to code that a search of `folder` does not reach in another way. */
function leadsElsewhere(repository: Repository, link: string, folder: string): boolean {
	try {
		const real = realPathOf(placeOnDisk(repository, link));
		const target = pathFrom(realPathOf(repository.root), real);
		const isFolder = statSync(real).isDirectory();
		const isListed = isFolder ? !hasNoFilesIn(repository, target) : repository.files.has(target);
		const isReached = isListed && (target === folder || isInFolder(target, folder));
		return !isReached && (isFolder || familyOfPath(link) !== undefined);
	} catch {
		return false;
	}
}

/** Notices about the parts of a folder that no answer covers, even if the call's `wait` option is set. */
export function gapsIn(repository: Repository, folder: string, shownPath: (path: string) => string): string[] {
	const gaps = [...repository.gaps];
	const links = repository.symlinks.filter(
		(link) => isInFolder(link, folder) && leadsElsewhere(repository, link, folder),
	);
	const named = links.slice(0, MAX_NAMED_LINKS).map((link) => printable(shownPath(link)));
	const more = links.length > named.length ? ` and ${links.length - named.length} more` : "";
	const theyAre = links.length > 1 ? "links that are" : "a link that is";
	if (links.length > 0) gaps.push(`${named.join(", ")}${more}, ${theyAre} searched only as the path`);
	const unread = [...repository.unread].filter((path) => isInFolder(path, folder) || path === folder).length;
	if (unread > 0)
		gaps.push(`${plural(unread, "file or folder", "files or folders")} unreadable or over ${MAX_MEGABYTES} MB`);
	const minified = [...repository.withLongLines].filter((path) => familyOfPath(path) && isInFolder(path, folder));
	if (minified.length > 0) gaps.push(`the lines of over 50 KB in ${plural(minified.length, "file")}`);
	return gaps;
}

export const hasNoFilesIn = ({ files }: Repository, folder: string): boolean =>
	![...files.keys()].some((path) => isInFolder(path, folder));
