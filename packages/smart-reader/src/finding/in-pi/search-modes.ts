// The modes of smart_read that ask the index. File texts come through `read`, and notices suggest calls of the tool.
// Each `file` and `folder` is absolute. A request's `path` is only printed, in suggested calls such as the next page's.
// `recordViews([])` in a result's details says that the result counts as a read of no file.
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { impact } from "@pi-lean/core/events";
import { LoadError, loadFile, nestedReader, pathForRead } from "@pi-lean/core/files";
import { warmUpParser } from "@pi-lean/core/outline";
import { recordViews } from "@pi-lean/core/session";
import { getOrInsert, plural, printable } from "@pi-lean/core/text";
import { smartReadCall, type ToolCallContext } from "../../replies/call.ts";
import type { Options, Request } from "../../request.ts";
import { type Asker, askForImpact, askForMap, askWhereDefined } from "../ask-index.ts";
import { closingLines, type Outcome } from "../closing-lines.ts";

function createAsker({ services, ctx, signal, onProgress }: ToolCallContext, { mode, wait = false }: Options): Asker {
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

/** A call has one asker, however many questions it puts to the index. */
const askers = new WeakMap<ToolCallContext, Asker>();
const askerFor = (call: ToolCallContext, options: Options) =>
	getOrInsert(askers, call, () => createAsker(call, options));

const closingLinesFor = (outcome: Outcome, { path, options }: Request): string[] =>
	closingLines(outcome, options.page ?? 1, (changes) => smartReadCall(path, { ...options, ...changes }));

export async function answerMap(folder: string, request: Request, call: ToolCallContext) {
	const { query, symbol, page = 1 } = request.options;
	const question = { query: [query, symbol].join(" ").trim(), page };
	const map = await askForMap(askerFor(call, request.options), folder, question);
	const summary = `map of ${plural(map.files, "file")}${map.isUnfinished ? " · still indexing" : ""}`;
	return {
		text: [...map.lines, ...closingLinesFor(map, request)].join("\n"),
		details: { ...recordViews([]), summary },
	};
}

/** Returns nothing if the file does not define the symbol. */
export async function answerImpact(file: string, request: Request, call: ToolCallContext) {
	const { symbol = "", page = 1 } = request.options;
	const found = await askForImpact(askerFor(call, request.options), file, { symbol, page });
	if (!found) return undefined;
	const { affected, mostAffected } = found;
	impact.emit(call.services.pi.events, { symbol, impact: { affected } });
	const title = printable(`[impact of ${found.name} · by imports and declared types, with no compiler]`);
	const text = [title, ...found.lines, ...closingLinesFor(found, request)].join("\n");
	const files = new Set(affected.map((each) => each.file)).size;
	return { text, details: { ...recordViews([]), impact: { files } }, mostAffected };
}

export async function lookUpInFolder(folder: string, names: string[], request: Request, call: ToolCallContext) {
	const { mode, page = 1 } = request.options;
	// The file that is found will be outlined next, so pi's parser starts while the index is asked.
	if (mode === "symbol") warmUpParser();
	const answer = await askWhereDefined(askerFor(call, request.options), folder, { isFolder: true, names, page });
	return { ...answer, closingLines: closingLinesFor(answer, request) };
}

export const lookUpImports = (file: string, names: string[], options: Options, call: ToolCallContext) =>
	askWhereDefined(askerFor(call, options), file, { isFolder: false, names, page: 1 });
