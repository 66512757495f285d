// Works out the entries in a project's settings that switch a resource for that project only, as `pi config -l` does.
import { basename, dirname, relative, resolve } from "node:path";
import type { ResolvedPaths } from "@earendil-works/pi-coding-agent";
import { withForwardSlashes } from "@pi-lean/core/disk";
import { isRemoteSource, type PiSettingsFile, type Resource, SETTINGS_KEYS } from "@pi-lean/core/inventory";
import { FILTER_KEYS, sourceOf, withSwitched } from "./edit-settings.ts";

/** A resource as the user's own settings give it. */
type Inherited = ResolvedPaths["skills"][number];

const withoutSign = (entry: string): string => entry.replace(/^[!+-]/, "");

/** The entry that flips the resource: `-pattern` or `+pattern`. None if the user's settings give that state already. */
function overridesFor(pattern: string, { enabled }: Resource, inherited: Inherited): string[] {
	const shouldBeOn = !enabled;
	return inherited.enabled === shouldBeOn ? [] : [`${shouldBeOn ? "+" : "-"}${pattern}`];
}

/** For a resource that is in no package. */
function withLooseOverride(project: PiSettingsFile, resource: Resource, inherited: Inherited, folder: string) {
	const { path, kind } = resource;
	const isBuiltIn = path.startsWith("builtin:");
	const spellings = [path, ...(basename(path) === "SKILL.md" ? [dirname(path)] : [])];
	const refersToResource = (entry: string) => {
		const named = withoutSign(entry);
		const hasSign = named !== entry;
		return named === path || (hasSign && spellings.includes(resolve(folder, named)));
	};
	const overrides = overridesFor(path, resource, inherited);
	// pi applies a project's `+path` or `-path` only if the project also lists the plain path.
	const added = isBuiltIn || overrides.length === 0 ? overrides : [path, ...overrides];
	const entries = [...(project[SETTINGS_KEYS[kind]] ?? []).filter((entry) => !refersToResource(entry)), ...added];
	return { ...project, [SETTINGS_KEYS[kind]]: entries.length > 0 ? entries : undefined };
}

/** Undefined if the project lists the package as its own, so that there is no user's entry to override. */
function withPackageOverride(project: PiSettingsFile, resource: Resource, inherited: Inherited, folder: string) {
	const { source, packageRoot = "" } = inherited.metadata;
	const key = SETTINGS_KEYS[resource.kind];
	const entries = project.packages ?? [];
	const old = entries.find((entry) =>
		isRemoteSource(source) ? sourceOf(entry) === source : resolve(folder, sourceOf(entry)) === packageRoot,
	);
	// With `autoload: false`, a project's entry filters the user's entry for the package. Any other entry replaces it.
	if (old !== undefined && (typeof old === "string" || old.autoload !== false)) return undefined;
	const pattern = withForwardSlashes(relative(packageRoot, resource.path));
	const kept = old?.[key]?.filter((entry) => withoutSign(entry) !== pattern) ?? [];
	const filter = [...kept, ...overridesFor(pattern, resource, inherited)];
	const entry = {
		source: isRemoteSource(source) ? source : withForwardSlashes(relative(folder, packageRoot)) || ".",
		autoload: false,
		...old,
		[key]: filter.length > 0 ? filter : undefined,
	};
	const changed = FILTER_KEYS.some((each) => entry[each] !== undefined) ? [entry] : [];
	const packages = old ? entries.flatMap((each) => (each === old ? changed : [each])) : [...entries, ...changed];
	return { ...project, packages: packages.length > 0 ? packages : undefined };
}

/**
 * The project's settings, in `folder`, with the resource switched. `resolved` is what pi makes of both settings files,
 * and `withoutProject` of the user's alone.
 */
export function withSwitchedInProject(
	project: PiSettingsFile,
	resource: Resource,
	toFlip: ReadonlySet<Resource>,
	{ resolved, withoutProject, folder }: { resolved: ResolvedPaths; withoutProject: ResolvedPaths; folder: string },
): PiSettingsFile {
	const inherited = withoutProject[SETTINGS_KEYS[resource.kind]].find(({ path }) => path === resource.path);
	const override = inherited?.metadata.origin === "package" ? withPackageOverride : withLooseOverride;
	const overridden = inherited && override(project, resource, inherited, folder);
	return overridden ?? withSwitched(project, resource, toFlip, resolved, folder);
}
