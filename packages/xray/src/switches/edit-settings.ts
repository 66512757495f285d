// Works out the entries in pi's settings that turn a resource on or off: `+path` forces it on, `-path` forces it off,
// and `!glob` excludes it. They are what `pi config` writes, except where that would switch the wrong thing.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { ResolvedPaths } from "@earendil-works/pi-coding-agent";
import { withForwardSlashes } from "@pi-lean/core/disk";
import { type PiSettingsFile, type Resource, SETTINGS_KEYS } from "@pi-lean/core/inventory";

export const FILTER_KEYS = ["extensions", "skills", "prompts", "themes"] as const;

/** A file, and the folder that its relative patterns start from. */
interface FileWithBase {
	path: string;
	base: string;
}

export const sourceOf = (entry: string | { source: string }) => (typeof entry === "string" ? entry : entry.source);

/** Whether a `+` or `-` entry means this file. An entry may also name a skill by its folder. */
function entryRefersTo(entry: string, { path, base }: FileWithBase): boolean {
	if (!/^[+-]/.test(entry)) return false;
	const named = resolve(base, entry.slice(1).replace(/^~(?=[\\/])/, homedir()));
	return entry.slice(1) === path || named === path || (basename(path) === "SKILL.md" && named === dirname(path));
}

/**
 * The entries with `file` switched. One relative pattern can also match some of the `others`, so `shouldBeOn` gives the state
 * that each file is to have.
 */
function withSwitchEntry(
	entries: string[],
	file: FileWithBase,
	others: FileWithBase[],
	shouldBeOn: (file: FileWithBase) => boolean,
): string[] {
	const pattern = file.path.startsWith("builtin:") ? file.path : withForwardSlashes(relative(file.base, file.path));
	const filesMatched = [
		file,
		...others.filter((other) => other.base !== file.base && entryRefersTo(`-${pattern}`, other)),
	];
	const kept = entries.filter(
		(entry) => entry !== `!${pattern}` && !filesMatched.some((each) => entryRefersTo(entry, each)),
	);
	const on = filesMatched.filter(shouldBeOn);
	if (on.length === 0 || on.length === filesMatched.length) return [...kept, `${on.length > 0 ? "+" : "-"}${pattern}`];
	// The pattern matches files in two folders, of which only some are to be on. `!pattern` turns them all off, in a form
	// that `pi config` still recognises, and a `+` with the full path turns each wanted one back on.
	return [...kept, `!${pattern}`, ...on.map(({ path }) => `+${withForwardSlashes(path)}`)];
}

/**
 * Which resources to turn on when the user turns a package on. If `+` or `-` entries name some of them, only those,
 * since the rest are kept off by a filter that the user wrote.
 */
export function toTurnOn(off: Resource[], settings: PiSettingsFile | undefined): Resource[] {
	const named = off.filter(({ kind, path, from }) =>
		settings?.packages?.some(
			(entry) =>
				typeof entry === "object" &&
				entry.source === from.source &&
				entry[SETTINGS_KEYS[kind]]?.some((each) => entryRefersTo(each, { path, base: from.packageRoot ?? "" })),
		),
	);
	return named.length > 0 ? named : off;
}

function withSwitchedInPackage(settings: PiSettingsFile, resource: Resource, resolved: ResolvedPaths): PiSettingsFile {
	const { source, packageRoot: base = "" } = resource.from;
	const key = SETTINGS_KEYS[resource.kind];
	// To hold a filter, a plain entry must become an object. pi then also loads the usual folders that the manifest left
	// out, unless their filters are empty.
	const emptyFiltersForUnlistedFolders = () =>
		FILTER_KEYS.filter(
			(type) => existsSync(join(base, type)) && !resolved[type].some(({ metadata }) => metadata.packageRoot === base),
		).map((type) => [type, []]);
	const packages = settings.packages?.map((entry) => {
		if (sourceOf(entry) !== source) return entry;
		const filter: Exclude<typeof entry, string> =
			typeof entry === "string" ? { source, ...Object.fromEntries(emptyFiltersForUnlistedFolders()) } : entry;
		// An empty list means none, but a list of only `+` entries means all. So "none" is first spelt as `!**`.
		const entries = filter[key]?.length === 0 ? ["!**"] : (filter[key] ?? []);
		return { ...filter, [key]: withSwitchEntry(entries, { path: resource.path, base }, [], () => !resource.enabled) };
	});
	return { ...settings, packages };
}

/**
 * The settings in `folder` with one of their own resources switched. `resolved` is what they resolve to. `toFlip` are
 * all the resources that this change switches, each with its state before the change in `enabled`.
 */
export function withSwitched(
	settings: PiSettingsFile,
	resource: Resource,
	toFlip: ReadonlySet<Resource>,
	resolved: ResolvedPaths,
	folder: string,
): PiSettingsFile {
	if (resource.from.origin === "package") return withSwitchedInPackage(settings, resource, resolved);
	const key = SETTINGS_KEYS[resource.kind];
	const others = resolved[key]
		.filter(({ path, metadata }) => metadata.origin === "top-level" && path !== resource.path)
		.map(({ path, metadata }) => ({ path, base: metadata.baseDir ?? folder }));
	const shouldBeOn = ({ path }: FileWithBase) => {
		const flipping = [...toFlip].find((each) => each.path === path);
		return flipping ? !flipping.enabled : resolved[key].some((each) => each.path === path && each.enabled);
	};
	const file = { path: resource.path, base: resource.from.baseDir ?? folder };
	return { ...settings, [key]: withSwitchEntry(settings[key] ?? [], file, others, shouldBeOn) };
}
