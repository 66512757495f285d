// Where pi keeps its files. The shell commands run without pi, so this cannot ask it.
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { readJsonFile } from "../settings/json-file.ts";
import { messageOf } from "../text/index.ts";

const expanded = (path: string, cwd = "."): string => resolve(cwd, path.replace(/^~(?=$|[\\/])/, homedir));

export const agentFolder = (): string => expanded(process.env.PI_CODING_AGENT_DIR || "~/.pi/agent");

/** What a running pi knows better than its files do. */
export interface RunningPi {
	cwd: string;
	isProjectTrusted: boolean;
	/** Empty for a session that is kept only in memory. */
	sessionFolder: string;
	/** It need not be in that folder, since pi can open a session anywhere. */
	sessionFile?: string;
}

/** The decision that pi has saved for the folder or the nearest one above it, or else the user's default. */
function isTrustedByFiles(cwd: string): boolean {
	const decisions = readJsonFile(join(agentFolder(), "trust.json"));
	for (let folder = realpathSync(cwd); ; folder = dirname(folder)) {
		const decision = decisions[folder];
		if (typeof decision === "boolean") return decision;
		if (dirname(folder) === folder) break;
	}
	return readJsonFile(join(agentFolder(), "settings.json")).defaultProjectTrust === "always";
}

/**
 * pi's usual folder, and those that its variable and its settings name. A settings file that is broken is a problem. So is
 * a folder that only an untrusted project names, which could be the whole disk or hold made-up sessions.
 */
export function sessionFolders(pi?: RunningPi): { folders: string[]; problems: string[] } {
	const cwd = pi?.cwd ?? process.cwd();
	const problems: string[] = [];
	const folderFrom = (value: unknown) => (typeof value === "string" && value ? [expanded(value, cwd)] : []);
	function unlessBroken<Value>(read: () => Value, fallback: Value): Value {
		try {
			return read();
		} catch (error) {
			problems.push(`${messageOf(error)}. A "sessionDir" may not have been searched`);
			return fallback;
		}
	}
	const folderSetIn = (file: string) => unlessBroken(() => folderFrom(readJsonFile(file).sessionDir), []);

	const users = [
		join(agentFolder(), "sessions"),
		...folderFrom(process.env.PI_CODING_AGENT_SESSION_DIR),
		...folderSetIn(join(agentFolder(), "settings.json")),
	];
	const projects = folderSetIn(join(cwd, ".pi", "settings.json")).filter((folder) => !users.includes(folder));
	const isTrusted = () => pi?.isProjectTrusted ?? unlessBroken(() => isTrustedByFiles(cwd), false);
	const refused = projects.filter(() => !isTrusted());
	for (const folder of refused)
		problems.push(
			`${folder} was not searched, because the project that sets it as "sessionDir" is not trusted. To count it, set PI_CODING_AGENT_SESSION_DIR`,
		);
	const all = [...users, ...projects, ...folderFrom(pi?.sessionFolder), ...folderFrom(pi?.sessionFile)];
	return { folders: [...new Set(all)].filter((folder) => !refused.includes(folder)), problems };
}
