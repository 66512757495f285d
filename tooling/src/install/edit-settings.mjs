// The changes to pi's settings. They are made in memory, and saved together.
import { existsSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { ROOT } from "../setup/pnpm.mjs";
import { copiesIn, installsIn } from "./copies.mjs";
import { fieldsOf, isRecord, itemsOf } from "./files.mjs";
import { entryOf, installedFolder, resolveFrom } from "./places.mjs";

/** @import { Copy } from "./copies.mjs" */
/** @import { Settings } from "./settings-files.mjs" */

/** A command such as `/smart-reader sub-agents on` puts the file of its package in this list. */
const SUB_AGENTS_LIST = "defaultSubagentOnlyExtensions";

/**
 * Relative for the user, so that the agent folder can move. Absolute for a project, so that the project can.
 * @param {Settings} settings
 * @param {string} folder
 */
const sourceFor = ({ base, project }, folder) =>
	project || relative(base, folder).startsWith("..") ? folder : relative(base, folder).replaceAll(sep, "/");

/**
 * An entry for one package at `source`, which is on or off as the copy was.
 * @param {Copy} copy
 * @param {string} source
 */
function entryLike({ name, entry, isOn }, source) {
	if (!isRecord(entry)) return source;
	const isChangeToUsers = entry.autoload === false;
	const needsPattern = isChangeToUsers ? isOn !== undefined : !isOn;
	const moved = { ...entry, source, extensions: needsPattern ? [(isOn ? "+" : "-") + entryOf(name)] : undefined };
	return Object.values(moved).filter((value) => value !== undefined).length > 1 ? moved : source;
}

/**
 * Points the entries of some copies at other folders, or drops them. An entry for a whole clone becomes one for each package.
 * @param {Settings} settings
 * @param {(copy: Copy) => string | undefined} folderFor The copy's present folder keeps it, and undefined drops it.
 */
export function redirectEntries(settings, folderFor) {
	const copies = copiesIn(settings);
	if (copies.every((copy) => folderFor(copy) === copy.folder)) return;
	/** @type {Set<Copy>} */
	const written = new Set();
	settings.values.packages = itemsOf(settings.values.packages).flatMap((entry) => {
		const ofEntry = copies.filter((copy) => copy.entry === entry);
		const isChanged = ofEntry.some((copy) => folderFor(copy) !== copy.folder);
		if (!isChanged && !ofEntry.some(({ kind }) => kind === "installed")) return [entry];
		return ofEntry.flatMap((copy) => {
			const folder = folderFor(copy);
			// pi heeds only the first entry for a folder, so that must be the one which is on.
			const rivals = copies.filter((each) => folderFor(each) === folder);
			if (!folder || copy !== (rivals.find(({ isOn }) => isOn) ?? rivals[0]) || written.has(copy)) return [];
			written.add(copy);
			return [isChanged ? entryLike(copy, sourceFor(settings, folder)) : entry];
		});
	});
}

/**
 * Gives the installed package an entry, unless it has one. Returns whether it is on.
 * @param {Settings} settings
 * @param {string} name
 */
export function ensureEntry(settings, name) {
	/** @param {Copy} copy */
	const isInstalledCopy = (copy) => copy.name === name && copy.kind === "installed";
	const installed = installsIn(settings).find(isInstalledCopy);
	if (installed) return installed.isOn;
	const replaced = copiesIn(settings)
		.filter(isInstalledCopy)
		.map(({ entry }) => entry);
	const others = itemsOf(settings.values.packages).filter((entry) => !replaced.includes(entry));
	settings.values.packages = [...others, sourceFor(settings, installedFolder(name))];
	return true;
}

/**
 * Points the sub-agents' entry for one package at its installed copy, or drops the entry. One for any other copy stays.
 * @param {Settings} settings
 * @param {string} name
 * @param {Copy[]} copies Those that are being moved or removed.
 * @param {"move" | "drop"} action
 */
export function redirectSubAgents(settings, name, copies, action) {
	const file = entryOf(name);
	const installed = join(installedFolder(name), file);
	const leaving = [installed, join(ROOT, "packages", name, file), ...copies.map((copy) => copy.file)];
	/** @param {unknown} entry */
	function isLeaving(entry) {
		if (typeof entry !== "string" || basename(entry) !== basename(file)) return false;
		const path = resolveFrom(entry, settings.project ?? settings.base);
		return leaving.includes(path) || !existsSync(path);
	}
	const subagents = fieldsOf(settings.values.subagents);
	const list = itemsOf(subagents[SUB_AGENTS_LIST]);
	if (!list.some(isLeaving)) return;
	const first = list.findIndex(isLeaving);
	const entries = list.flatMap((entry, at) => {
		if (!isLeaving(entry)) return [entry];
		return action === "move" && at === first ? [installed] : [];
	});
	subagents[SUB_AGENTS_LIST] = entries;
	// A project's empty list still hides the user's list.
	if (entries.length > 0 || settings.project) return;
	delete subagents[SUB_AGENTS_LIST];
	if (Object.keys(subagents).length === 0) delete settings.values.subagents;
}
