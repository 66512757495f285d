// Turns the `paths` of a call into targets. Each is an address: a path or a glob, perhaps with ranges or a name after
// it, or a pattern of files to leave out. If a file has exactly that name, the address means that file.
import { lstat } from "node:fs/promises";
import { displayPath, pathForRead, resolvePath } from "@pi-lean/core/files";
import { expandGlob, type GlobResult, MAX_MATCHES, MAX_VISITED } from "@pi-lean/core/files/glob";
import { formatCount, plural } from "@pi-lean/core/text";
import { createExclusions, type Exclusions } from "./exclusions.ts";
import { listedTargets, type SavedLists } from "./saved-lists.ts";
import { type Range, splitRanges, type Target } from "./target.ts";

const MAX_PATH_CHARS = 4096;
const LOCAL_MATCHES = "matched on this machine's disk, though an extension serves read, so files may be missing";
const MAX_RANGES_OF_GLOB = 3 * MAX_MATCHES;

interface ResolveContext {
	cwd: string;
	/** False when an extension has pointed `read` elsewhere, so that the local disk may hold other files. */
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

/** A path, and which parts of it are meant. */
interface Interpretation {
	path: string;
	ranges?: Range[];
	name?: string;
}

const targetsAt = (path: string, { ranges, name }: Interpretation): Target[] =>
	ranges?.map((range) => ({ path, range })) ?? [name === undefined ? { path } : { path, name }];

/** The ways to split an address, likeliest first: `a.ts:3-9` at the colon, and `a#b#c` at each `#` in turn. */
function interpretationsOf(address: string): Interpretation[] {
	const names = [...address.matchAll(/(?<=.)#(?=.)/gs)].map(({ index }) => ({
		path: address.slice(0, index),
		name: address.slice(index + 1),
	}));
	const ranged = splitRanges(address);
	return [...(ranged ? [ranged] : []), ...names];
}

function globProblems(glob: GlobResult, cwd: string): string[] {
	const { files, matched, leftOut, ignored, unreadable, unusableIgnoreFiles, stoppedEarly, refusal } = glob;
	if (refusal) return [refusal];
	const problems: string[] = [];
	const skipped = ` (${plural(ignored, "ignored file or folder", "ignored files or folders")} skipped: name one to read it)`;
	if (matched === 0 && leftOut > 0) problems.push("a ! pattern leaves out every file that matches");
	else if (matched === 0) problems.push(`no file matches${ignored > 0 ? skipped : ""}`);
	const tooMany = (what: string) => problems.push(`${what}; narrow the pattern`);
	if (stoppedEarly) tooMany(`the search stopped at the limit of ${formatCount(MAX_VISITED)} files and folders`);
	if (matched > files.length)
		tooMany(`${formatCount(matched)} files match, and the limit is the first ${formatCount(MAX_MATCHES)}`);
	const suchAs = (path: string) => `such as ${displayPath(path, cwd)}`;
	if (unreadable[0])
		problems.push(`${plural(unreadable.length, "folder")} could not be searched, ${suchAs(unreadable[0])}`);
	for (const { path, cause } of unusableIgnoreFiles.slice(0, 1)) {
		const count = plural(unusableIgnoreFiles.length, "file");
		problems.push(`${count} of ignore rules could not be applied, ${suchAs(path)} (${cause})`);
	}
	return problems;
}

async function resolveAddress(address: string, exclusions: Exclusions, context: ResolveContext): Promise<Target[]> {
	const { cwd, isLocal, lists, signal } = context;
	const problem = (text: string, path = address) => [{ path, problem: text }];
	if (!address.trim()) return problem("the path is empty", '""');
	if (address.length > MAX_PATH_CHARS) return problem("the name is too long");
	const interpretations = interpretationsOf(address);
	for (const interpretation of [{ path: address }, ...interpretations]) {
		const absolute = await absoluteIfExists(interpretation.path, cwd);
		if (!absolute) continue;
		if ((await exclusions.keep([absolute])).length === 0) return problem("a ! pattern leaves it out");
		// The file is spelt as a glob would spell it, so that two requests for it are recognised as one file and merged.
		return targetsAt(isLocal ? await pathForRead(absolute, cwd) : interpretation.path, interpretation);
	}
	const listed = listedTargets(address, lists);
	if (listed) return listed;
	// Catches an existing file with a malformed range, such as `a.ts:top`.
	const [, file, part] = /^(.+?):([^/\\]*)$/s.exec(address) ?? [];
	if (file && (await absoluteIfExists(file, cwd)))
		return problem(`"${part}" is not a range; write A-B, A- or A,B-C`, file);

	async function search(interpretation: Interpretation) {
		const pattern = await resolvePath(interpretation.path, cwd).catch(() => undefined);
		const glob = pattern === undefined ? undefined : await expandGlob(pattern, cwd, signal, exclusions.keep);
		return { interpretation, glob };
	}
	// A `#` before the last slash is likelier part of a folder's name than the start of a heading.
	const likely = await search(interpretations.find(({ name }) => !name?.includes("/")) ?? { path: address });
	const [first] = interpretations;
	const other =
		likely.glob?.matched === 0 && first && first !== likely.interpretation ? await search(first) : undefined;
	const { interpretation: chosen, glob } = other?.glob?.matched ? other : likely;
	// A plain path that is not on this disk may be on the machine that `read` is pointed at.
	if (!glob || (glob.matched === 0 && !isLocal && !chosen.path.includes("*"))) return targetsAt(chosen.path, chosen);
	if (glob.files.length * (chosen.ranges?.length ?? 1) > MAX_RANGES_OF_GLOB)
		return problem(`its files and ranges make more than ${formatCount(MAX_RANGES_OF_GLOB)} parts; narrow the pattern`);
	const paths = await Promise.all(glob.files.map((absolute) => pathForRead(absolute, cwd)));
	return [
		...(isLocal ? [] : problem(LOCAL_MATCHES, chosen.path)),
		...globProblems(glob, cwd).flatMap((text) => problem(text, chosen.path)),
		...paths.flatMap((path) => targetsAt(path, chosen)),
	];
}

/** Whether the address is a pattern of files to leave out, and not a file whose name starts with `!`. */
async function isExclusion(address: string, cwd: string): Promise<boolean> {
	if (!address.startsWith("!") || address.length > MAX_PATH_CHARS) return false;
	for (const { path } of [{ path: address }, ...interpretationsOf(address)])
		if (await absoluteIfExists(path, cwd)) return false;
	return true;
}

export async function resolveTargets(addresses: readonly string[], context: ResolveContext): Promise<Target[]> {
	const wanted: string[] = [];
	const patterns: string[] = [];
	for (const address of new Set(addresses))
		((await isExclusion(address, context.cwd)) ? patterns : wanted).push(address);
	const exclusions = await createExclusions(patterns, context.cwd, context.signal);
	const targets: Target[][] = [];
	for (const address of wanted) {
		context.signal?.throwIfAborted();
		targets.push(await resolveAddress(address, exclusions, context));
	}
	return [...exclusions.problems(), ...targets.flat()];
}
