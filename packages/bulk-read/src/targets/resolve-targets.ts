// Turns the `paths` of a call into targets. Each is an address: a path or a glob, perhaps with a range or a name after
// it. If a file has exactly that name, the address means that file.
import { lstat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { displayPath, resolvePath } from "@pi-lean/core/files";
import { expandGlob, type GlobResult, MAX_MATCHES, MAX_VISITED } from "@pi-lean/core/files/glob";
import { formatCount, plural } from "@pi-lean/core/text";
import { listedTargets, type SavedLists } from "./saved-lists.ts";
import { splitRange, type Target } from "./target.ts";

const MAX_PATH_CHARS = 4096;
/** pi's `read` turns these into plain spaces, except in a URL. */
const UNICODE_SPACE = /[\u00A0\u2000-\u200A\u202F\u205F\u3000]/;

export interface ResolveContext {
	cwd: string;
	/** False when an extension has pointed `read` elsewhere, so that the disk says little. */
	isLocal: boolean;
	lists: SavedLists;
	signal?: AbortSignal;
}

async function absoluteIfExists(path: string, cwd: string): Promise<string | undefined> {
	try {
		const absolute = await resolvePath(path, cwd);
		await lstat(absolute);
		return absolute;
	} catch {
		return undefined;
	}
}

/** Every way to read an address as a path and a part of it, likeliest first. */
function interpretationsOf(address: string): Target[] {
	const names = [...address.matchAll(/(?<=.)#(?=.)/gs)].map(({ index }) => ({
		path: address.slice(0, index),
		name: address.slice(index + 1),
	}));
	const ranged = splitRange(address);
	return [...(ranged ? [ranged] : []), ...names];
}

/** A name for a file that pi's path rules lead back to it. */
function pathForRead(absolute: string, cwd: string): string {
	const path = displayPath(absolute, cwd);
	if (UNICODE_SPACE.test(path)) return pathToFileURL(absolute).href;
	return /^[@~]/.test(path) ? `./${path}` : path;
}

function globProblems(glob: GlobResult, cwd: string): string[] {
	const { files, matched, ignored, unreadable, unusableIgnoreFiles, stoppedEarly, refusal } = glob;
	if (refusal) return [refusal];
	const [firstUnreadable] = unreadable;
	const [firstUnusable] = unusableIgnoreFiles;
	const skipped =
		ignored > 0
			? ` (${plural(ignored, "ignored file or folder", "ignored files or folders")} skipped: name one to read it)`
			: "";
	return [
		...(matched === 0 ? [`no file matches${skipped}`] : []),
		...(stoppedEarly
			? [`the search stopped at the limit of ${formatCount(MAX_VISITED)} files and folders; narrow the pattern`]
			: []),
		...(matched > files.length
			? [
					`${formatCount(matched)} files match, and the limit is the first ${formatCount(MAX_MATCHES)}; narrow the pattern`,
				]
			: []),
		...(firstUnreadable
			? [`${plural(unreadable.length, "folder")} could not be searched, such as ${displayPath(firstUnreadable, cwd)}`]
			: []),
		...(firstUnusable
			? [
					`${plural(unusableIgnoreFiles.length, "file")} of ignore rules could not be applied, such as ${displayPath(firstUnusable.path, cwd)} (${firstUnusable.cause})`,
				]
			: []),
	];
}

async function resolveAddress(address: string, { cwd, isLocal, lists, signal }: ResolveContext): Promise<Target[]> {
	const problem = (text: string, path = address) => [{ path, problem: text }];
	if (!address.trim()) return problem("the path is empty", '""');
	if (address.length > MAX_PATH_CHARS) return problem("the name is too long");
	const interpretations = interpretationsOf(address);
	for (const interpretation of [{ path: address }, ...interpretations]) {
		const absolute = await absoluteIfExists(interpretation.path, cwd);
		// The file is spelt as a glob would spell it, so that two requests for it are recognised as one file and merged.
		if (absolute) return [{ ...interpretation, path: isLocal ? pathForRead(absolute, cwd) : interpretation.path }];
	}
	const listed = listedTargets(address, lists);
	if (listed) return listed;
	const [, file, part] = /^(.+?):([^/\\]*)$/s.exec(address) ?? [];
	if (file && (await absoluteIfExists(file, cwd))) return problem(`"${part}" is not a range; write A-B or A-`, file);

	if (address.startsWith("!")) return problem("a pattern cannot exclude files, so it changed nothing");

	async function search(target: Target) {
		const pattern = await resolvePath(target.path, cwd).catch(() => undefined);
		return { target, glob: pattern === undefined ? undefined : await expandGlob(pattern, cwd, signal) };
	}
	// A `#` before the last slash is likelier part of a folder's name than the start of a heading.
	const likely = await search(interpretations.find(({ name }) => !name?.includes("/")) ?? { path: address });
	const [first] = interpretations;
	const other = likely.glob?.matched === 0 && first && first !== likely.target ? await search(first) : undefined;
	const { target, glob } = other?.glob?.matched ? other : likely;
	if (!glob || (glob.matched === 0 && !isLocal && !target.path.includes("*"))) return [target];
	return [
		...globProblems(glob, cwd).flatMap((text) => problem(text, target.path)),
		...glob.files.map((absolute) => ({ ...target, path: pathForRead(absolute, cwd) })),
	];
}

export async function resolveTargets(addresses: readonly string[], context: ResolveContext): Promise<Target[]> {
	const targets: Target[][] = [];
	for (const address of new Set(addresses)) {
		context.signal?.throwIfAborted();
		targets.push(await resolveAddress(address, context));
	}
	return targets.flat();
}
