// Where pi-subagents and similar packages put their files. A sub-agent's session lies under a folder that is named
// after its parent's file, as `parent/<run>/run-0/session.jsonl` does for `parent.jsonl`.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { readHeader } from "./header.ts";

/** This folder lies beside the sessions, and holds transcripts and logs of events. */
export const ARTIFACTS_FOLDER = "subagent-artifacts";
/** The start of pi's name for a session. It identifies a sub-agents' folder even after the parent's file is deleted. */
const SESSION_NAME = /^\d{4}-\d\d-\d\dT[\d-]+Z_/;

export const subAgentFolderOf = (sessionFile: string): string => sessionFile.replace(/\.jsonl$/, "");

export const isSubAgentFolder = (folder: string): boolean =>
	SESSION_NAME.test(basename(folder)) || existsSync(`${folder}.jsonl`);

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
