// The pi-subagents extension starts sub-agents. Those in the background load every installed extension, but those in
// the foreground load only what one setting lists. An extension is identified here by the name of its command.
import { basename, join } from "node:path";
import {
	CONFIG_DIR_NAME,
	type ExtensionAPI,
	type ExtensionContext,
	getAgentDir,
} from "@earendil-works/pi-coding-agent";
import { readJsonFile, updateJsonFile, withLock } from "../settings/index.ts";
import { fieldsOf, isRecord, stringsIn } from "../text/index.ts";
import { extensionCommands, extensionWithCommand } from "./commands.ts";

const LIST_KEY = "defaultSubagentOnlyExtensions";
export const SUB_AGENT_SETTING = `subagents.${LIST_KEY}`;
const PACKAGE_FOLDER = /[\\/]pi-subagents[\\/]/;

export const usesSubAgents = (pi: ExtensionAPI): boolean =>
	extensionCommands(pi).some(({ sourceInfo }) => PACKAGE_FOLDER.test(sourceInfo.path));

function listIn(file: string): unknown {
	try {
		return fieldsOf(readJsonFile(file).subagents)[LIST_KEY];
	} catch {
		// pi has told the user that the file is broken.
		return undefined;
	}
}

const settingsFile = (): string => join(getAgentDir(), "settings.json");

/** Whose list is in force, or undefined if that list has the extension. Only the user's list can be edited here. */
export function subAgentListThatLacks(pi: ExtensionAPI, ctx: ExtensionContext, command: string) {
	// The files are read, as pi-subagents does for each sub-agent, since pi's own copy of the settings may be behind.
	const projectsList = ctx.isProjectTrusted() ? listIn(join(ctx.cwd, CONFIG_DIR_NAME, "settings.json")) : undefined;
	if (stringsIn(projectsList ?? listIn(settingsFile())).includes(extensionWithCommand(pi, command) ?? "")) return;
	return projectsList ? "project" : "user";
}

/** The remedy, if foreground sub-agents lack the extension. `switchOn` is what the user types to add the extension. */
export function missingFromSubAgents(pi: ExtensionAPI, ctx: ExtensionContext, command: string, switchOn: string) {
	const list = subAgentListThatLacks(pi, ctx, command);
	if (list === "user") return `${switchOn} adds this package to ${SUB_AGENT_SETTING}`;
	return list && `This project's own ${SUB_AGENT_SETTING} lacks ${extensionWithCommand(pi, command) ?? ""}`;
}

/** Adds the extension to the user's list, or removes it. Returns the path of the settings file. */
export async function setLoadedInSubAgents(pi: ExtensionAPI, command: string, isLoaded: boolean): Promise<string> {
	if (isLoaded && !usesSubAgents(pi)) throw new Error("pi-subagents is not installed");
	const file = settingsFile();
	const extensionFile = extensionWithCommand(pi, command) ?? "";
	await withLock(file, "another pi is writing its settings. Try again", async () => {
		const { subagents = {} } = readJsonFile(file);
		const list = fieldsOf(subagents)[LIST_KEY] ?? [];
		if (!isRecord(subagents) || !Array.isArray(list)) throw new Error(`${SUB_AGENT_SETTING} in ${file} must be a list`);
		// Compares base names, to also remove the entry of a copy of this package that was installed elsewhere.
		const others = list.filter((entry) => typeof entry !== "string" || basename(entry) !== basename(extensionFile));
		const entries = isLoaded ? [...others, extensionFile] : others;
		const updated = { ...subagents, [LIST_KEY]: entries.length > 0 ? entries : undefined };
		await updateJsonFile(file, {
			subagents: Object.values(updated).some((value) => value !== undefined) ? updated : undefined,
		});
	});
	return file;
}
