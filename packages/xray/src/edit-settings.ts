// The entries that switch a resource in pi's settings. They are `pi config`'s, except where those go wrong.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { ResolvedPaths } from "@earendil-works/pi-coding-agent";
import { type Resource, SETTINGS_KEYS, type Settings } from "@pi-lean/core/inventory";

export const FILTER_KEYS = ["extensions", "skills", "prompts", "themes"] as const;

/** A file, and the folder that its relative patterns start from. */
interface Located {
	path: string;
	base: string;
}

const slashed = (path: string): string => path.split(sep).join("/");

/** Why the user's settings cannot switch it, if they cannot. */
export function whyFixed({ kind, path, from }: Pick<Resource, "kind" | "path" | "from">): string | undefined {
	if (from.scope === "project") return "the project controls it, and xray never changes a project's settings";
	if (from.scope === "temporary") return "it comes from the command line or from an extension, not from the settings";
	if (from.origin !== "package" || kind !== "extension") return undefined;
	const remedy = `Remove it with: pi remove ${from.source}`;
	if (!from.packageRoot) return `pi applies no filter to a package that is a single file. ${remedy}`;
	if (from.packageRoot === path) return `a filter makes a package that is a bare folder vanish from pi. ${remedy}`;
	return undefined;
}

/** Whether a `+` or `-` entry means this file. A skill also goes by its folder. */
function means(entry: string, { path, base }: Located): boolean {
	if (!/^[+-]/.test(entry)) return false;
	const named = resolve(base, entry.slice(1).replace(/^~(?=[\\/])/, homedir()));
	return entry.slice(1) === path || named === path || (basename(path) === "SKILL.md" && named === dirname(path));
}

function switched(entries: string[], file: Located, others: Located[], turnOn: boolean): string[] {
	const short = file.path.startsWith("builtin:") ? file.path : slashed(relative(file.base, file.path));
	// One relative pattern can mean a file under two folders. Then each is named in full.
	const twins = others.filter(({ base }) => base !== file.base);
	const pattern = twins.some((twin) => means(`-${short}`, twin)) ? slashed(file.path) : short;
	const kept = entries.flatMap((entry) =>
		means(entry, file) ? twins.filter((twin) => means(entry, twin)).map(({ path }) => entry[0] + slashed(path)) : entry,
	);
	return [...kept, `${turnOn ? "+" : "-"}${pattern}`];
}

function inPackage(settings: Settings, resource: Resource, resolved: ResolvedPaths): Settings {
	const { source, packageRoot: base = "" } = resource.from;
	const key = SETTINGS_KEYS[resource.kind];
	// An object entry loads conventional folders that the manifest left out, unless it says not to.
	const leftOut = () =>
		FILTER_KEYS.filter(
			(type) => existsSync(join(base, type)) && !resolved[type].some(({ metadata }) => metadata.packageRoot === base),
		).map((type) => [type, []]);
	const packages = settings.packages?.map((entry) => {
		if ((typeof entry === "string" ? entry : entry.source) !== source) return entry;
		const filter: Exclude<typeof entry, string> =
			typeof entry === "string" ? { source, ...Object.fromEntries(leftOut()) } : entry;
		// An empty list means none, and a list of only `+` entries means all.
		const entries = filter[key]?.length === 0 ? ["!**"] : (filter[key] ?? []);
		return { ...filter, [key]: switched(entries, { path: resource.path, base }, [], !resource.enabled) };
	});
	return { ...settings, packages };
}

/** The user's settings with the resource switched. `resolved` is what they resolve to without the project's. */
export function withSwitched(
	settings: Settings,
	resource: Resource,
	resolved: ResolvedPaths,
	agentDir: string,
): Settings {
	if (resource.from.origin === "package") return inPackage(settings, resource, resolved);
	const key = SETTINGS_KEYS[resource.kind];
	const others = resolved[key]
		.filter(({ path, metadata }) => metadata.origin === "top-level" && path !== resource.path)
		.map(({ path, metadata }) => ({ path, base: metadata.baseDir ?? agentDir }));
	const file = { path: resource.path, base: resource.from.baseDir ?? agentDir };
	return { ...settings, [key]: switched(settings[key] ?? [], file, others, !resource.enabled) };
}
