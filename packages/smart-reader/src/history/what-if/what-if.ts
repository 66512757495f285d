// `what-if`: the estimate for each session under some paths. It only reads.
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Charge } from "@pi-lean/core/cost/ledger";
import {
	agentFolder,
	createOriginals,
	findSessionFiles,
	type Header,
	readHeader,
	subAgentsAmong,
	usageLogIn,
} from "@pi-lean/core/recordings";
import { messageOf, sum } from "@pi-lean/core/text";
import type { Config } from "../../state/config.ts";
import { type Estimate, estimateSession, type OtherModel, pricesShownBy } from "./estimate-session.ts";
import { type Recording, readRecording } from "./read-recording.ts";

export interface WhatIf {
	estimates: Estimate[];
	skippedLines: number;
	/** Each file or folder that was passed over, with the cause. */
	skippedFiles: string[];
	otherModel?: string;
}

export interface Question {
	paths: string[];
	config: Config;
	otherModel?: OtherModel;
	onProgress(share: number): void;
}

/** The sessions under the paths, oldest first, so that copied history counts in the session that made it. */
async function sessionsAt(paths: string[], skipped: string[]) {
	const { files, failures } = await findSessionFiles(paths, usageLogIn(agentFolder()));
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

/** Returns the files that were passed over. */
async function forEachRecording(
	{ paths, onProgress }: Pick<Question, "paths" | "onProgress">,
	use: (recording: Recording, header: Header) => void | Promise<void>,
): Promise<string[]> {
	const skipped: string[] = [];
	const sessions = await sessionsAt(paths, skipped);
	const originals = createOriginals();
	const subAgents = subAgentsAmong(sessions.map(({ path }) => path));
	const allBytes = sum(sessions.map(({ size }) => size));
	let readBytes = 0;
	for (const { path, header, size } of sessions) {
		onProgress(readBytes / allBytes);
		readBytes += size;
		try {
			await use(await readRecording(path, header, originals, subAgents), header);
		} catch (error) {
			skipped.push(`${path}: it cannot be replayed: ${messageOf(error)}`);
		}
	}
	return skipped;
}

/** Throws if no session has a reply. */
export async function whatIf(question: Question): Promise<WhatIf> {
	const { paths, config, otherModel } = question;
	const estimates: Estimate[] = [];
	let skippedLines = 0;
	const skippedFiles = await forEachRecording(question, async (recording, { cwd }) => {
		const estimate = await estimateSession(recording, cwd, config, otherModel);
		if (estimate.replies > 0 || estimate.cost > 0) estimates.push(estimate);
		skippedLines += recording.skippedLines;
	});
	if (estimates.length === 0) throw new Error(skippedFiles[0] ?? `no session with a reply in ${paths.join(", ")}`);
	return { estimates, skippedLines, skippedFiles, otherModel: otherModel?.name };
}

/** Outside pi there is no catalogue of models, so a model's prices are those of its latest recorded session. */
export async function recordedModel(name: string, where: Pick<Question, "paths" | "onProgress">): Promise<OtherModel> {
	let latest: Charge[] = [];
	await forEachRecording(where, ({ charges }) => {
		const ofModel = charges.filter(
			({ kind, model, payment }) => kind === "reply" && payment.isPriced && `/${model}`.endsWith(`/${name}`),
		);
		if (ofModel.length > 0) latest = ofModel;
	});
	const prices = pricesShownBy(latest);
	if (!prices)
		throw new Error(`no session has prices for ${name}. Inside pi, /smart-reader what-if --model knows every model`);
	return { name, prices };
}

export function checkPaths(paths: readonly string[]): void {
	const missing = paths.find((path) => !existsSync(path));
	if (missing !== undefined) throw new Error(`${missing}: there is no such file or folder`);
}
