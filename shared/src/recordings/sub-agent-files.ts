// Where pi-subagents and similar packages put their files. A sub-agent's session lies under a folder that is named
// after its parent's file, as `parent/<run>/run-0/session.jsonl` does for `parent.jsonl`.
import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { readHeader } from "./header.ts";

/** This folder lies beside the sessions, and holds transcripts and logs of events. */
export const ARTIFACTS_FOLDER = "subagent-artifacts";
/** The start of pi's name for a session. It identifies a sub-agents' folder even after the parent's file is deleted. */
const SESSION_NAME = /^\d{4}-\d\d-\d\dT[\d-]+Z_/;

export const subAgentFolderOf = (sessionFile: string): string => sessionFile.replace(/\.jsonl$/, "");

export const isSubAgentFolder = (folder: string): boolean =>
	SESSION_NAME.test(basename(folder)) || existsSync(`${folder}.jsonl`);

/**
 * The session file of the conversation that started this sub-agent, through any depth of sub-agents. That file may have
 * been deleted. For any other session, it is the session's own file.
 */
export function conversationFileOf(sessionFile: string): string {
	let file = sessionFile;
	for (let folder = dirname(sessionFile); dirname(folder) !== folder; folder = dirname(folder))
		if (SESSION_NAME.test(basename(folder)) || isSession(`${folder}.jsonl`)) file = `${folder}.jsonl`;
	return file;
}

function isSession(path: string): boolean {
	try {
		return existsSync(path) && readHeader(path) !== undefined;
	} catch {
		return false;
	}
}

/**
 * Whether a `.jsonl` file in a sub-agent's folder is something other than a session. A file that is named like a
 * session always counts as a session, so that any damage to it is reported.
 */
export function isSideFile(path: string): boolean {
	if (basename(path) === "session.jsonl" || SESSION_NAME.test(basename(path))) return false;
	try {
		return readHeader(path) === undefined;
	} catch {
		return false;
	}
}
