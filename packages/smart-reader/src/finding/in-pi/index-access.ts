// Connects a call of the tool to the index: file texts come through `read`, and notices suggest calls of the tool.
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { LoadError, loadFile, nestedReader, pathForRead } from "@pi-lean/core/files";
import type { Call } from "../../replies/call.ts";
import { smartReadCall, type Target } from "../../replies/printed-calls.ts";
import type { Options } from "../../request.ts";
import type { Asker } from "../ask-index.ts";
import { closingLines, type Outcome } from "../closing-lines.ts";

const askers = new WeakMap<Call, Asker>();

/** A call has one asker, however many questions it puts to the index. */
export function askerFor(call: Call, options: Options): Asker {
	const asker = askers.get(call) ?? createAsker(call, options);
	askers.set(call, asker);
	return asker;
}

function createAsker({ services, ctx, signal, onProgress }: Call, { mode, wait = false }: Options): Asker {
	const reader = nestedReader(services.pi, ctx, signal);
	if (!reader.isLocal)
		throw new Error(`mode "${mode}" searches the local disk, and an extension has pointed read elsewhere.`);
	const { cwd } = ctx;
	const allowedText = async (file: string) =>
		loadFile(await pathForRead(file, cwd), reader).then(
			({ text }) => text,
			(error: unknown) => (error instanceof LoadError ? undefined : Promise.reject(error)),
		);
	return { cwd, agentFolder: getAgentDir(), waits: wait, signal, allowedText, onProgress };
}

export const closingLinesFor = (outcome: Outcome, target: Target, options: Options): string[] =>
	closingLines(outcome, options.page ?? 1, (changes) => smartReadCall(target, { ...options, ...changes }));
