// The entries that switch a resource in pi's settings. They are `pi config`'s, except where those go wrong.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { ResolvedPaths } from "@earendil-works/pi-coding-agent";
import { isUnfilterable, type Resource, removeCommand, SETTINGS_KEYS, type Settings } from "@pi-lean/core/inventory";
import type { Marks } from "./describe-effect.ts";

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
	if (!isUnfilterable({ kind, path, from })) return undefined;
	const reason = from.packageRoot
		? "a filter makes a package that is a bare folder vanish from pi"
		: "pi applies no filter to a package that is a single file";
	return `${reason}. Remove it with: ${removeCommand({ path, from })}`;
}

/** Whether a `+` or `-` entry means this file. A skill also goes by its folder. */
function means(entry: string, { path, base }: Located): boolean {
	if (!/^[+-]/.test(entry)) return false;
	const named = resolve(base, entry.slice(1).replace(/^~(?=[\\/])/, homedir()));
	return entry.slice(1) === path || named === path || (basename(path) === "SKILL.md" && named === dirname(path));
}

/** `isOn` gives the state that each file is to have. */
function switched(entries: string[], file: Located, others: Located[], isOn: (file: Located) => boolean): string[] {
	const pattern = file.path.startsWith("builtin:") ? file.path : slashed(relative(file.base, file.path));
	const meant = [file, ...others.filter((other) => other.base !== file.base && means(`-${pattern}`, other))];
	const kept = entries.filter((entry) => entry !== `!${pattern}` && !meant.some((each) => means(entry, each)));
	const on = meant.filter(isOn);
	if (on.length === 0 || on.length === meant.length) return [...kept, `${on.length > 0 ? "+" : "-"}${pattern}`];
	// The pattern means a file under two folders. A full path lifts `!` for one, and `pi config` still knows the entry.
	return [...kept, `!${pattern}`, ...on.map(({ path }) => `+${slashed(path)}`)];
}

/** Of a package's resources that are off, those that a `-` entry names, if any does. A filter keeps the others off. */
export function toTurnOn(off: Resource[], settings: Settings | undefined): Resource[] {
	const named = off.filter(({ kind, path, from }) =>
		settings?.packages?.some(
			(entry) =>
				typeof entry === "object" &&
				entry.source === from.source &&
				entry[SETTINGS_KEYS[kind]]?.some((each) => means(each, { path, base: from.packageRoot ?? "" })),
		),
	);
	return named.length > 0 ? named : off;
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
		return { ...filter, [key]: switched(entries, { path: resource.path, base }, [], () => !resource.enabled) };
	});
	return { ...settings, packages };
}

/** The user's settings with the resource switched. `resolved` is what they resolve to without the project's. */
export function withSwitched(
	settings: Settings,
	resource: Resource,
	marks: Marks,
	resolved: ResolvedPaths,
	agentDir: string,
): Settings {
	if (resource.from.origin === "package") return inPackage(settings, resource, resolved);
	const key = SETTINGS_KEYS[resource.kind];
	const others = resolved[key]
		.filter(({ path, metadata }) => metadata.origin === "top-level" && path !== resource.path)
		.map(({ path, metadata }) => ({ path, base: metadata.baseDir ?? agentDir }));
	const isOn = ({ path }: Located) => {
		const marked = [...marks].find((each) => each.path === path);
		return marked ? !marked.enabled : resolved[key].some((each) => each.path === path && each.enabled);
	};
	const file = { path: resource.path, base: resource.from.baseDir ?? agentDir };
	return { ...settings, [key]: switched(settings[key] ?? [], file, others, isOn) };
}
