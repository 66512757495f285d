import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { getAgentDir, type ResolvedPaths } from "@earendil-works/pi-coding-agent";
import { type Place, readPiSettings, resolveSettings, SETTINGS_KEYS } from "@pi-lean/core/inventory";
import { updateJsonFile, withLock } from "@pi-lean/core/settings";
import type { Marks } from "./describe-effect.ts";
import { FILTER_KEYS, whyFixed, withSwitched } from "./edit-settings.ts";

const enabledById = (resolved: ResolvedPaths): Map<string, boolean> =>
	new Map(FILTER_KEYS.flatMap((key) => resolved[key].map(({ path, enabled }) => [`${key} ${path}`, enabled])));

const pathInId = (id: string): string => id.slice(id.indexOf(" ") + 1);

/**
 * Throws unless the new settings switch exactly the marked resources. pi's filters interact, so its own resolver is the
 * judge.
 */
export function checkOnlyMarkedChange(before: ResolvedPaths, after: ResolvedPaths, marks: Marks): void {
	const [enabledBefore, enabledAfter] = [enabledById(before), enabledById(after)];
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

/** Returns the file that it wrote. Throws, with nothing written, an error that says why not. */
export async function applyMarks(marks: Marks, place: Place): Promise<string> {
	const agentDir = getAgentDir();
	const settings = readPiSettings(place);
	for (const resource of marks) {
		const reason = whyFixed(resource);
		if (reason) throw new Error(`${resource.name}: ${reason}`);
	}
	const before = await resolveSettings(settings, place);
	const withoutProject = await resolveSettings(settings, { cwd: place.cwd, isProjectTrusted: () => false });
	const global = [...marks].reduce(
		(each, resource) => withSwitched(each, resource, marks, withoutProject, agentDir),
		settings.global,
	);
	checkOnlyMarkedChange(before, await resolveSettings({ ...settings, global }, place), marks);
	const path = join(agentDir, "settings.json");
	if (!isDeepStrictEqual(readPiSettings(place), settings)) throw new Error(`${path} changed just now. Try again`);
	// pi's own writer empties the file first, so a full disk would lose it.
	await withLock(path, `${path} is locked by another process`, () => updateJsonFile(path, { ...global }));
	return path;
}
