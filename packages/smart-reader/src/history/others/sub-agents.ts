// /smart-reader sub-agents. pi-subagents' background children load every installed extension, but its foreground
// children load only those that one setting lists.
import { basename, join } from "node:path";
import {
	CONFIG_DIR_NAME,
	type ExtensionAPI,
	type ExtensionContext,
	getAgentDir,
} from "@earendil-works/pi-coding-agent";
import { readJsonFile, updateJsonFile, withLock } from "@pi-lean/core/settings";
import { fieldsOf, isRecord, stringsIn } from "@pi-lean/core/text";

const SETTING = "defaultSubagentOnlyExtensions";
const PACKAGE_FOLDER = /[\\/]pi-subagents[\\/]/;

const extensionCommands = (pi: ExtensionAPI) => pi.getCommands().filter(({ source }) => source === "extension");

const hasSubAgents = (pi: ExtensionAPI): boolean =>
	extensionCommands(pi).some(({ sourceInfo }) => PACKAGE_FOLDER.test(sourceInfo.path));

const ownFile = (pi: ExtensionAPI): string =>
	extensionCommands(pi).find(({ name }) => name === "smart-reader")?.sourceInfo.path ?? "";

function listIn(file: string): unknown {
	try {
		return fieldsOf(readJsonFile(file).subagents)[SETTING];
	} catch {
		// pi has told the user that the file is broken.
		return undefined;
	}
}

const settingsFile = (): string => join(getAgentDir(), "settings.json");

/** The line for the status. Nothing without pi-subagents. */
export function describeSubAgents(pi: ExtensionAPI, ctx: ExtensionContext): string[] {
	if (!hasSubAgents(pi)) return [];
	// pi-subagents reads these files for each child, so pi's own copy of the settings may be behind.
	const projectsList = ctx.isProjectTrusted() ? listIn(join(ctx.cwd, CONFIG_DIR_NAME, "settings.json")) : undefined;
	if (stringsIn(projectsList ?? listIn(settingsFile())).includes(ownFile(pi)))
		return ["Sub-agents: they get outlines and folds too"];
	const remedy = projectsList
		? `This project's own subagents.${SETTING} lacks ${ownFile(pi)}`
		: `/smart-reader sub-agents on adds this package to subagents.${SETTING}`;
	return [`Sub-agents: only those in the background get outlines and folds. ${remedy}`];
}

/** Returns what to tell the user, or throws. */
export async function switchSubAgents(pi: ExtensionAPI, ctx: ExtensionContext, word: string): Promise<string> {
	if (word === "") return describeSubAgents(pi, ctx)[0] ?? "Sub-agents: pi-subagents is not installed.";
	if (word !== "on" && word !== "off") throw new Error(`sub-agents takes on or off, not "${word}"`);
	if (word === "on" && !hasSubAgents(pi)) throw new Error("pi-subagents is not installed");
	const file = settingsFile();
	await withLock(file, "another pi is writing its settings. Try again", async () => {
		const { subagents = {} } = readJsonFile(file);
		const list = fieldsOf(subagents)[SETTING] ?? [];
		if (!isRecord(subagents) || !Array.isArray(list)) throw new Error(`subagents.${SETTING} in ${file} must be a list`);
		// Also remove the entry for any copy of this package that was installed elsewhere.
		const others = list.filter((entry) => typeof entry !== "string" || basename(entry) !== basename(ownFile(pi)));
		const entries = word === "on" ? [...others, ownFile(pi)] : others;
		const updated = { ...subagents, [SETTING]: entries.length > 0 ? entries : undefined };
		await updateJsonFile(file, {
			subagents: Object.values(updated).some((value) => value !== undefined) ? updated : undefined,
		});
	});
	const outcome = word === "on" ? "now get outlines and folds too" : "no longer load smart-reader";
	return `smart-reader: foreground sub-agents ${outcome}. Saved as subagents.${SETTING} in ${file}.`;
}
