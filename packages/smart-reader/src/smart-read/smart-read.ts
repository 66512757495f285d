import type { AgentToolResult, ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { sum } from "@pi-lean/core/budget";
import { identifyFile, LoadError, type LoadedFile, loadFile, nestedReader } from "@pi-lean/core/files";
import {
	doubtLine,
	type Entry,
	findSymbol,
	LANGUAGE_NAMES,
	type Language,
	languageOfFile,
	type Outline,
	outlineSource,
	relatedSymbols,
} from "@pi-lean/core/outline";
import { formatCount, messageOf, printable } from "@pi-lean/core/text";
import { smartReadCall, type Target, wholeTextCall } from "../replies/printed-calls.ts";
import { recordReply } from "../replies/record-reply.ts";
import { pageOf, type Reply } from "../replies/reply.ts";
import { fittedSkeleton, skeletonPage } from "../replies/skeleton-reply.ts";
import { selectSymbols, symbolRows } from "../replies/symbol-rows.ts";
import type { Request } from "../request.ts";
import type { Runtime } from "../state/runtime.ts";

const MAX_NAMES = 100;
const MAX_SYMBOL_CHARS = 4000;
/** Each line is laid out, on pi's thread, to find where the pages break. This many already fill a hundred pages. */
const MAX_SOURCE_LINES = 200_000;

interface Opened {
	outline: Outline;
	language: Language;
	notes: string[];
}

const notesOn = ({ partial, lossy }: LoadedFile): string[] => [
	...(partial ? ["[read delivered only the beginning of this file]"] : []),
	...(lossy ? ["[bytes that are not UTF-8 are shown as \uFFFD]"] : []),
];

async function symbolReply(
	{ outline, language, notes }: Opened,
	target: Target,
	options: Request["options"],
	signal: AbortSignal | undefined,
): Promise<Reply> {
	const { symbol = "" } = options;
	// A name can hold a comma: a quoted key, or Rust's `impl Trait for (A, B)`.
	const isOneName = findSymbol(outline, symbol).matches.length > 0;
	const names = isOneName ? [symbol] : symbol.split(",").flatMap((name) => name.trim() || []);
	if (names.length > MAX_NAMES) throw new Error(`Ask for at most ${MAX_NAMES} symbols in one call.`);
	const selection = selectSymbols(outline, names, target.path);
	const warnings = [...(outline.doubt ? [doubtLine(outline.doubt)] : []), ...notes];
	if (selection.shown.length === 0) {
		const advice = `Its outline: ${smartReadCall(target, { mode: "skeleton" })}`;
		const missing = names.length > 0 ? selection.misses : ['mode "symbol" needs a symbol.'];
		throw new Error([...missing, ...warnings, advice].join("\n"));
	}
	const lines = sum(selection.shown.map(({ source, endLine }) => endLine - source.startLine + 1));
	if (lines > MAX_SOURCE_LINES) {
		const advice = `Read a range of lines instead. Its outline: ${smartReadCall(target, { mode: "skeleton" })}`;
		throw new Error(`The source asked for is over ${formatCount(MAX_SOURCE_LINES)} lines. ${advice}`);
	}
	let related: Entry[] = [];
	const foot: string[] = [];
	try {
		related = await relatedSymbols(outline, selection.shown, language, signal);
	} catch (error) {
		signal?.throwIfAborted();
		foot.push(`[related symbols are not listed: ${printable(messageOf(error))}]`);
	}
	const rows = symbolRows(outline, selection, related, target.path);
	const continued = printable(`[${symbol} · ${target.path} · continued]`);
	return pageOf({ head: warnings, continued, rows, foot }, target, options);
}

function skeletonReply({ outline, notes }: Opened, target: Target, page: number | undefined): Reply {
	return (page ? undefined : fittedSkeleton(outline, target, { notes })) ?? skeletonPage(outline, target, notes, page);
}

export async function smartRead(
	{ path, options }: Request,
	ctx: ExtensionToolContext,
	runtime: Runtime,
	signal: AbortSignal | undefined,
): Promise<AgentToolResult<unknown>> {
	if ((options.symbol?.length ?? 0) > MAX_SYMBOL_CHARS)
		throw new Error(`symbol is over ${MAX_SYMBOL_CHARS} characters.`);
	const { pi } = runtime;
	const target = { path, tools: pi.getActiveTools() };
	const cannotOutline = (cause: string) => {
		const call = wholeTextCall(target);
		return new Error(`${printable(path)} has no outline: ${cause}.${call ? ` Its text: ${call}` : ""}`);
	};
	const file = await loadFile(path, nestedReader(pi, ctx, signal)).catch((error: unknown) => {
		throw error instanceof LoadError ? new Error(`${printable(path)}: ${error.message}`) : error;
	});
	const identity = await identifyFile(path, ctx.cwd);
	const language = languageOfFile(path, file.text) ?? languageOfFile(identity, file.text);
	if (!language) throw cannotOutline(`smart_read knows ${LANGUAGE_NAMES}`);
	let opened: Opened;
	try {
		opened = { language, outline: await outlineSource(file.text, language, signal), notes: notesOn(file) };
	} catch (error) {
		signal?.throwIfAborted();
		runtime.noteFailure(path, error);
		throw cannotOutline(messageOf(error));
	}
	if (options.mode === "impact")
		return (await import("../repo/answer-impact.ts")).runImpact(opened.outline, target, options, { pi, ctx, signal });
	const reply =
		options.mode === "symbol"
			? await symbolReply(opened, target, options, signal)
			: skeletonReply(opened, target, options.page);
	const details = await recordReply({ pi, ctx }, options.mode, identity, opened.outline, reply);
	return { content: [{ type: "text", text: reply.text }], details };
}
