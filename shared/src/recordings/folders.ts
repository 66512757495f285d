// Where pi keeps its files, for the shell commands, which run without pi.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { readJsonFile } from "../settings/json-file.ts";
import { messageOf } from "../text/index.ts";

const expanded = (path: string): string => resolve(path.replace(/^~(?=$|[\\/])/, homedir));

export const agentFolder = (): string => expanded(process.env.PI_CODING_AGENT_DIR || "~/.pi/agent");

/** pi's usual folder, and those that its variable and its settings name. A settings file that is broken is a problem. */
export function sessionFolders(): { folders: string[]; problems: string[] } {
	const named: unknown[] = [process.env.PI_CODING_AGENT_SESSION_DIR];
	const problems: string[] = [];
	for (const folder of [agentFolder(), ".pi"]) {
		try {
			named.push(readJsonFile(resolve(folder, "settings.json")).sessionDir);
		} catch (error) {
			problems.push(`${messageOf(error)}. A "sessionDir" in it was not searched`);
		}
	}
	const paths = named.flatMap((path) => (typeof path === "string" && path ? expanded(path) : []));
	return { folders: [join(agentFolder(), "sessions"), ...paths], problems };
}
