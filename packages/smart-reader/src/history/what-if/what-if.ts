// `pi-smart-reader what-if`: the estimate for each session under some paths. It only reads.
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import {
	agentFolder,
	createOriginals,
	findSessionFiles,
	type Header,
	readHeader,
	subAgentsAmong,
} from "@pi-lean/core/recordings";
import { messageOf, sum } from "@pi-lean/core/text";
import type { Config } from "../../state/config.ts";
import { type Estimate, estimateSession } from "./estimate-session.ts";
import { readRecording } from "./read-recording.ts";

export interface WhatIf {
	estimates: Estimate[];
	skippedLines: number;
	/** Each file or folder that was passed over, with the cause. */
	skippedFiles: string[];
}

/** Oldest first, so that copied history counts in the session that made it. */
async function sessionsAt(paths: string[], skipped: string[]) {
	const { files, failures } = await findSessionFiles(paths, join(agentFolder(), "tool-stats.jsonl"));
	skipped.push(...failures);
	const sessions: { path: string; header: Header; size: number }[] = [];
	for (const path of files.map((file) => resolve(file))) {
		try {
			const header = readHeader(path);
			if (header) sessions.push({ path, header, size: statSync(path).size });
			else skipped.push(`${path}: it is not a session file`);
		} catch (error) {
			skipped.push(`${path}: ${messageOf(error)}`);
		}
	}
	return sessions.sort((a, b) => a.header.startedAt - b.header.startedAt);
}

export async function whatIf(paths: string[], config: Config, onProgress: (share: number) => void): Promise<WhatIf> {
	const found: WhatIf = { estimates: [], skippedLines: 0, skippedFiles: [] };
	const sessions = await sessionsAt(paths, found.skippedFiles);
	const [originals, allBytes] = [createOriginals(), sum(sessions.map(({ size }) => size))];
	const subAgents = subAgentsAmong(sessions.map(({ path }) => path));
	let readBytes = 0;
	for (const { path, header, size } of sessions) {
		onProgress(readBytes / allBytes);
		readBytes += size;
		try {
			const recording = await readRecording(path, header, originals, subAgents);
			const estimate = estimateSession(recording, header.cwd, config);
			if (estimate.replies > 0 || estimate.cost > 0) found.estimates.push(estimate);
			found.skippedLines += recording.skippedLines;
		} catch (error) {
			found.skippedFiles.push(`${path}: it cannot be replayed: ${messageOf(error)}`);
		}
	}
	return found;
}
