// Where pi-subagents and its kin put their files. A sub-agent's session lies under a folder that is named after its
// parent's file, as `parent/<run>/run-0/session.jsonl` does for `parent.jsonl`.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { readHeader } from "./header.ts";

/** It stands beside the sessions, and holds transcripts and logs of events. */
export const ARTIFACTS_FOLDER = "subagent-artifacts";
/** How pi's name for a session starts. The folder outlives a parent that is deleted. */
const SESSION_NAME = /^\d{4}-\d\d-\d\dT[\d-]+Z_/;

export const subAgentFolderOf = (sessionFile: string): string => sessionFile.replace(/\.jsonl$/, "");

export const isSubAgentFolder = (folder: string): boolean =>
	SESSION_NAME.test(basename(folder)) || existsSync(`${folder}.jsonl`);

/** For a `.jsonl` under a sub-agent's folder. One that is named like a session is none, so that its damage is reported. */
export function isSideFile(path: string): boolean {
	if (basename(path) === "session.jsonl" || SESSION_NAME.test(basename(path))) return false;
	try {
		return readHeader(path) === undefined;
	} catch {
		return false;
	}
}
