// The source of symbols in one file.
import { LONG_LINE_STAND_IN } from "@pi-lean/core/files";
import {
	doubtLine,
	type Entry,
	findSymbol,
	importsUsedBy,
	type Language,
	relatedSymbols,
	withComponent,
} from "@pi-lean/core/outline";
import { formatCount, messageOf, printable, sum } from "@pi-lean/core/text";
import { type Call, splitNames } from "../replies/call.ts";
import type { Row } from "../replies/paginate.ts";
import { smartReadCall } from "../replies/printed-calls.ts";
import { pageOf, type Reply } from "../replies/reply.ts";
import type { Options } from "../request.ts";
import { type OpenedFile, openFile, recordedAnswer } from "./open-file.ts";
import { withShortDocs } from "./shorten-docs.ts";
import { describeMiss, importRows, selectSymbols, sourceRows, symbolRows } from "./symbol-rows.ts";

/** Each line is laid out, on pi's thread, to find where the pages break. This many already fill a hundred pages. */
const MAX_SOURCE_LINES = 200_000;

async function symbolReply(
	{ file, outline, language, notes, target }: OpenedFile & { language: Language },
	names: string[],
	options: Options,
	remarks: string[],
	signal?: AbortSignal,
): Promise<Reply> {
	const selection = selectSymbols(outline, names, target.path);
	const warnings = [...(outline.doubt ? [doubtLine(outline.doubt)] : []), ...notes];
	const outlineCall = `Its outline: ${smartReadCall(target, { mode: "skeleton" })}`;
	if (selection.shown.length === 0) {
		const missing = names.length > 0 ? selection.misses : ['mode "symbol" needs a symbol.'];
		throw new Error([...missing, ...warnings, outlineCall, ...remarks].join("\n"));
	}
	const lines = sum(selection.shown.map(({ source, endLine }) => endLine - source.startLine + 1));
	if (lines > MAX_SOURCE_LINES) {
		const advice = `Read a range of lines instead. ${outlineCall}`;
		throw new Error(`The source asked for is over ${formatCount(MAX_SOURCE_LINES)} lines. ${advice}`);
	}
	let related: Entry[] = [];
	const foot = [...remarks];
	try {
		related = await relatedSymbols(outline, selection.shown, language, signal);
	} catch (error) {
		signal?.throwIfAborted();
		foot.push(`[related symbols are not listed: ${printable(messageOf(error))}]`);
	}
	const imports = importRows(outline, importsUsedBy(outline, selection.shown, language));
	const rowsOfSource = (entry: Entry) => {
		const whole = sourceRows(outline, entry, target.path);
		return names.length > 1 ? withShortDocs(whole, outline, entry, target) : whole;
	};
	const rows = symbolRows(selection, related, rowsOfSource, imports);
	const withStandIn = (row: Row): Row =>
		row.line && file.longLines.includes(row.line) ? { text: LONG_LINE_STAND_IN } : row;
	const continued = printable(`[${options.symbol} · ${target.path} · continued]`);
	return pageOf({ head: warnings, continued, rows: rows.map(withStandIn), foot }, target, options);
}

export type CodeFile = Awaited<ReturnType<typeof openCode>>;

/** Opens a file for questions about its symbols. Throws if its language has no grammar here. */
export async function openCode(path: string, call: Call) {
	const file = await openFile(path, call);
	const opened = { ...file, outline: withComponent(file.outline, file.identity) };
	const { outline, language, target, notes } = opened;
	if (!language) {
		const mapCall = smartReadCall(target, { mode: "skeleton" });
		throw new Error(
			`${printable(path)} is in a language whose symbols smart_read does not know. A rough map: ${mapCall}`,
		);
	}
	const declares = (name: string) => findSymbol(outline, name).matches.length > 0;
	// One name can hold a comma: a quoted key, or Rust's `impl Trait for (A, B)`.
	const namesIn = (symbol = "") => (declares(symbol) ? [symbol] : splitNames(symbol));
	return {
		target,
		text: outline.text,
		notes,
		declares,
		namesIn,
		describeMiss: (name: string) => describeMiss(outline, name, path),
		/** The source of the symbols, followed by `remarks`. If the file has none of them, it throws, with the remarks. */
		symbols: (options: Options, remarks: string[] = []) =>
			symbolReply({ ...opened, language }, namesIn(options.symbol), options, remarks, call.signal),
		/** Call this for each reply that the model is sent. */
		record: (reply: Reply) => recordedAnswer(reply, "symbol", opened, call),
	};
}
