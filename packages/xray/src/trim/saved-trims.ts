// Saves and undoes a trim: the names that `/xray trim` adds to the user's lists of deferred tools and skills.
import { dirname, join } from "node:path";
import { configFiles, readJsonFile } from "@pi-lean/core/settings";
import { parsedAs } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { writeChange } from "../switches/change.ts";
import { readStoredList } from "../switches/change-tools.ts";
import { CONFIG, type ToolStates } from "../tools/tool-list.ts";

const Trim = z.object({ deferredTools: z.array(z.string()), deferredSkills: z.array(z.string()) });
export type Trim = z.infer<typeof Trim>;

const LIST_KEYS = ["deferredTools", "deferredSkills"] as const;

/** Oldest first. */
const TrimsFile = z.object({ version: z.literal(1), trims: z.array(Trim) });

const configPath = (): string => configFiles(CONFIG.packageName, ".").user;
const trimsPath = (): string => join(dirname(configPath()), "trims.json");

function readTrims(): Trim[] {
	const content = readJsonFile(trimsPath());
	const trims = Object.keys(content).length === 0 ? [] : parsedAs(TrimsFile, content)?.trims;
	if (!trims) throw new Error(`${trimsPath()} is damaged, or was written by a later version`);
	return trims;
}

/** A list that is left empty is deleted. */
function listsAfter(change: (list: ToolStates, key: keyof Trim) => ToolStates): Record<string, unknown> {
	const lists = LIST_KEYS.map((key) => [key, change(readStoredList(configPath(), key), key)] as const);
	return Object.fromEntries(lists.map(([key, list]) => [key, Object.keys(list).length > 0 ? list : undefined]));
}

const writeTrims = (change: (trims: Trim[]) => Trim[]): Promise<void> =>
	writeChange({ path: trimsPath(), readKeysToSet: () => ({ version: 1, trims: change(readTrims()) }) });

/** Returns the file that holds the lists. */
export async function saveTrim(trim: Trim): Promise<string> {
	const trimmedLists = () =>
		listsAfter((list, key) => ({ ...list, ...Object.fromEntries(trim[key].map((name) => [name, true])) }));
	// A dry run, which throws if the config is malformed.
	trimmedLists();
	// The undo record is saved first, so that every trim in force can be undone.
	await writeTrims((trims) => [...trims, trim]);
	await writeChange({ path: configPath(), readKeysToSet: trimmedLists }).catch(async (error: unknown) => {
		await writeTrims((trims) => trims.slice(0, -1));
		throw error;
	});
	return configPath();
}

/** Undoes the latest trim, and returns how many entries that removed. Undefined if there is no trim to undo. */
export async function undoLastTrim(): Promise<{ removed: number; trimsLeft: number } | undefined> {
	const trims = readTrims();
	const trim = trims.at(-1);
	if (!trim) return undefined;
	let removed = 0;
	function withoutTrim(list: ToolStates, key: keyof Trim): ToolStates {
		// An entry that the user has changed since the trim is kept.
		const kept = Object.entries(list).filter(([name, value]) => value !== true || !trim?.[key].includes(name));
		removed += Object.keys(list).length - kept.length;
		return Object.fromEntries(kept);
	}
	await writeChange({ path: configPath(), readKeysToSet: () => listsAfter(withoutTrim) });
	await writeTrims((all) => all.slice(0, -1));
	return { removed, trimsLeft: trims.length - 1 };
}
