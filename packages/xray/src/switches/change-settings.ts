// Switches skills, extensions and prompts in pi's settings, after a dry run with pi's own resolver.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CONFIG_DIR_NAME, getAgentDir, type ResolvedPaths } from "@earendil-works/pi-coding-agent";
import { type Project, type Resource, readPiSettings, resolveSettings, SETTINGS_KEYS } from "@pi-lean/core/inventory";
import { readJsonFile } from "@pi-lean/core/settings";
import type { Change } from "./change.ts";
import { withSwitchedInProject } from "./edit-project-settings.ts";
import { FILTER_KEYS, withSwitched } from "./edit-settings.ts";
import type { Scope } from "./marks.ts";

type Marks = ReadonlySet<Resource>;

const enabledById = (resolved: ResolvedPaths): Map<string, boolean> =>
	new Map(FILTER_KEYS.flatMap((key) => resolved[key].map(({ path, enabled }) => [`${key} ${path}`, enabled])));

const pathInId = (id: string): string => id.slice(id.indexOf(" ") + 1);

/** Throws unless exactly the marked resources flip. pi's filters interact, so an edit may flip more or fewer. */
export function checkOnlyMarkedChange(before: ResolvedPaths, after: ResolvedPaths, marks: Marks): void {
	const enabledBefore = enabledById(before);
	const enabledAfter = enabledById(after);
	const wanted = new Map([...marks].map(({ kind, path, enabled }) => [`${SETTINGS_KEYS[kind]} ${path}`, !enabled]));
	for (const [id, enabled] of wanted) {
		if (!enabledBefore.has(id)) throw new Error(`${pathInId(id)} is no longer in the settings`);
		if (enabledAfter.get(id) !== enabled)
			throw new Error(`pi would not turn ${pathInId(id)} ${enabled ? "on" : "off"}: another entry overrules this one`);
	}
	for (const id of new Set([...enabledBefore.keys(), ...enabledAfter.keys()])) {
		if (!wanted.has(id) && Boolean(enabledBefore.get(id)) !== Boolean(enabledAfter.get(id)))
			throw new Error(`it would also turn ${pathInId(id)} ${enabledAfter.get(id) ? "on" : "off"}`);
	}
}

/** Throws an error with the reason if the settings cannot switch exactly the marked resources. */
export async function changeSettings(marks: Marks, scope: Scope, ctx: Project): Promise<Change> {
	const folder = scope === "user" ? getAgentDir() : join(ctx.cwd, CONFIG_DIR_NAME);
	const key = scope === "user" ? "global" : "project";
	const path = join(folder, "settings.json");
	const settings = readPiSettings(ctx);
	const fileBefore = readJsonFile(path);
	const resolved = await resolveSettings(settings, ctx);
	const withoutProject = await resolveSettings(settings, { cwd: ctx.cwd, isProjectTrusted: () => false });
	const changed = [...marks].reduce(
		(each, resource) =>
			scope === "user"
				? withSwitched(each, resource, marks, withoutProject, folder)
				: withSwitchedInProject(each, resource, marks, { resolved, withoutProject, folder }),
		settings[key],
	);
	checkOnlyMarkedChange(resolved, await resolveSettings({ ...settings, [key]: changed }, ctx), marks);
	return {
		path,
		readKeysToSet() {
			if (!isDeepStrictEqual(readJsonFile(path), fileBefore)) throw new Error(`${path} changed just now. Try again`);
			return { ...changed };
		},
	};
}
