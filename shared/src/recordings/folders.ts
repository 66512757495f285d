// Where pi keeps its files. Our command-line programs run without pi, so they cannot ask pi.

import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { foldersUpFrom } from "../disk/index.ts";
import { InvalidJsonError, readJsonFile } from "../settings/json-file.ts";
import { expandPath, messageOf } from "../text/index.ts";

export const agentFolder = (): string => expandPath(process.env.PI_CODING_AGENT_DIR || "~/.pi/agent");

/** pi-tool-stats' log, which a search for session files must pass over. */
export const usageLogIn = (agentFolder: string): string => join(agentFolder, "tool-stats.jsonl");

/** pi's saved decision on trusting the folder, or the nearest parent that has one, or else the user's default. */
function isTrustedByFiles(cwd: string): boolean {
	const decisions = readJsonFile(join(agentFolder(), "trust.json"));
	const nearest = foldersUpFrom(realpathSync(cwd)).find((folder) => typeof decisions[folder] === "boolean");
	if (nearest) return decisions[nearest] === true;
	return readJsonFile(join(agentFolder(), "settings.json")).defaultProjectTrust === "always";
}

/**
 * pi's usual session folder, and the folders named by its environment variable and its settings. `problems` reports a
 * broken settings file. It also reports a folder that only an untrusted project names. Such a folder is left out, since
 * it could be the whole disk or hold made-up sessions. Inside pi, pass `ctx`, which is more reliable than the files.
 */
export function sessionFolders(ctx?: ExtensionContext): { folders: string[]; problems: string[] } {
	const cwd = ctx?.cwd ?? process.cwd();
	const problems: string[] = [];
	const folderFrom = (value: unknown) => (typeof value === "string" && value ? [expandPath(value, cwd)] : []);
	function unlessBroken<Value>(read: () => Value, fallback: Value): Value {
		try {
			return read();
		} catch (error) {
			// The parser's message quotes the file, and these problems end up in reports that people share.
			const problem = error instanceof InvalidJsonError ? `${error.path} is not valid JSON` : messageOf(error);
			problems.push(`${problem}. A "sessionDir" may not have been searched`);
			return fallback;
		}
	}
	const folderSetIn = (file: string) => unlessBroken(() => folderFrom(readJsonFile(file).sessionDir), []);

	const usersFolders = [
		join(agentFolder(), "sessions"),
		...folderFrom(process.env.PI_CODING_AGENT_SESSION_DIR),
		...folderSetIn(join(agentFolder(), "settings.json")),
	];
	const projectsFolders = folderSetIn(join(cwd, ".pi", "settings.json")).filter(
		(folder) => !usersFolders.includes(folder),
	);
	const isTrusted = () => ctx?.isProjectTrusted() ?? unlessBroken(() => isTrustedByFiles(cwd), false);
	const refused = projectsFolders.filter(() => !isTrusted());
	for (const folder of refused)
		problems.push(
			`${folder} was not searched, because the project that sets it as "sessionDir" is not trusted. To count it, set PI_CODING_AGENT_SESSION_DIR`,
		);
	// pi can open a session anywhere, so the file need not be in the session folder.
	const ofThisSession = [ctx?.sessionManager.getSessionDir(), ctx?.sessionManager.getSessionFile()].flatMap(folderFrom);
	const all = [...usersFolders, ...projectsFolders, ...ofThisSession];
	return { folders: [...new Set(all)].filter((folder) => !refused.includes(folder)), problems };
}
