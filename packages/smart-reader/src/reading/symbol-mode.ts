// The source of symbols in one file.
import { LONG_LINE_STAND_IN } from "@pi-lean/core/files";
import { doubtLine, type Entry, findSymbol, importsUsedBy, relatedSymbols, withComponent } from "@pi-lean/core/outline";
import { formatCount, messageOf, printable, sum } from "@pi-lean/core/text";
import { outlineCall, splitNames, type ToolCallContext } from "../replies/call.ts";
import type { Row } from "../replies/paginate.ts";
import { pageOf, type ToolOutput } from "../replies/reply.ts";
import type { Options } from "../request.ts";
import { openFile } from "./open-file.ts";
import { recordReply } from "./record-reply.ts";
import { withShortDocs } from "./shorten-docs.ts";
import { describeMiss, importRows, selectSymbols, sourceRows, symbolRows } from "./symbol-rows.ts";

/** A limit, since every line is laid out on pi's thread to find the page breaks. This many fill a hundred pages. */
const MAX_SOURCE_LINES = 200_000;

export type CodeFile = Awaited<ReturnType<typeof openCode>>;

/** Opens a file for questions about its symbols. Throws if its language has no grammar here. */
export async function openCode(path: string, call: ToolCallContext) {
	const file = await openFile(path, call);
	const { language, notes } = file;
	if (!language)
		throw new Error(
			`${printable(path)} is in a language whose symbols smart_read does not know. A rough map: ${outlineCall(path)}`,
		);
	const outline = withComponent(file.outline, file.identity);
	const declares = (name: string) => findSymbol(outline, name).matches.length > 0;
	// One name can hold a comma: a quoted key, or Rust's `impl Trait for (A, B)`.
	const namesIn = (symbol = "") => (declares(symbol) ? [symbol] : splitNames(symbol));
	const withStandIn = (row: Row): Row =>
		row.line && file.longLines.includes(row.line) ? { text: LONG_LINE_STAND_IN } : row;

	/** The source of the symbols, followed by `remarks`. If the file has none of them, it throws, with the remarks. */
	const symbols = async (options: Options, remarks: string[] = []): Promise<ToolOutput> => {
		const names = namesIn(options.symbol);
		const selection = selectSymbols(outline, names, path);
		const warnings = outline.doubt ? [doubtLine(outline.doubt), ...notes] : notes;
		const outlineHint = `Its outline: ${outlineCall(path)}`;
		if (selection.shown.length === 0) {
			const missing = names.length > 0 ? selection.misses : ['mode "symbol" needs a symbol.'];
			throw new Error([...missing, ...warnings, outlineHint, ...remarks].join("\n"));
		}
		if (sum(selection.shown.map(({ source, endLine }) => endLine - source.startLine + 1)) > MAX_SOURCE_LINES) {
			const advice = `Read a range of lines instead. ${outlineHint}`;
			throw new Error(`The source asked for is over ${formatCount(MAX_SOURCE_LINES)} lines. ${advice}`);
		}
		const foot = [...remarks];
		const related = await relatedSymbols(outline, selection.shown, language, call.signal).catch((error: unknown) => {
			call.signal?.throwIfAborted();
			foot.push(`[related symbols are not listed: ${printable(messageOf(error))}]`);
			return [];
		});
		const imports = importRows(outline, importsUsedBy(outline, selection.shown, language));
		function rowsOfSource(entry: Entry): Row[] {
			const whole = sourceRows(outline, entry, path);
			return names.length > 1 ? withShortDocs(whole, outline, entry, path) : whole;
		}
		const rows = symbolRows(selection, related, rowsOfSource, imports).map(withStandIn);
		const continued = printable(`[${options.symbol} · ${path} · continued]`);
		return pageOf({ head: warnings, continued, rows, foot }, path, options);
	};

	return {
		text: outline.text,
		notes,
		declares,
		namesIn,
		symbols,
		describeMiss: (name: string) => describeMiss(outline, name, path),
		/** Call this for each reply that the model is sent. */
		record: (reply: ToolOutput) => recordReply(reply, "symbol", file, call),
	};
}
