// The source of symbols in one file.
import { LONG_LINE_STAND_IN, type ViewDetails } from "@pi-lean/core/files";
import { doubtLine, type Entry, findSymbol, type Outline, relatedSymbols } from "@pi-lean/core/outline";
import { formatCount, messageOf, printable, sum } from "@pi-lean/core/text";
import type { Row } from "../replies/paginate.ts";
import { smartReadCall } from "../replies/printed-calls.ts";
import { pageOf, type Reply } from "../replies/reply.ts";
import type { Request } from "../request.ts";
import type { Call, Opened } from "./open-code.ts";
import { recordReply } from "./record-reply.ts";
import { withShortDocs } from "./shorten-docs.ts";
import { selectSymbols, sourceRows, symbolRows } from "./symbol-rows.ts";

const MAX_NAMES = 100;
/** Each line is laid out, on pi's thread, to find where the pages break. This many already fill a hundred pages. */
const MAX_SOURCE_LINES = 200_000;

export interface Answer {
	text: string;
	details: ViewDetails & { impact?: { files: number }; summary?: string };
}

/** A name can hold a comma: a quoted key, or Rust's `impl Trait for (A, B)`. */
export function splitNames(symbol = "", outline?: Outline): string[] {
	if (outline && findSymbol(outline, symbol).matches.length > 0) return [symbol];
	const names = [...new Set(symbol.split(",").flatMap((name) => name.trim() || []))];
	if (names.length > MAX_NAMES) throw new Error(`Ask for at most ${MAX_NAMES} symbols in one call.`);
	return names;
}

/** `remarks` follow the symbols, or the reason why there are none. */
export async function symbolReply(
	opened: Opened,
	options: Request["options"],
	{ signal }: Call,
	remarks: string[] = [],
): Promise<Reply> {
	const { file, outline, language, notes, target } = opened;
	const { symbol = "" } = options;
	const names = splitNames(symbol, outline);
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
	const rows = symbolRows(selection, related, (entry) => {
		const whole = sourceRows(outline, entry, target.path);
		return names.length > 1 ? withShortDocs(whole, outline, entry, target) : whole;
	});
	const withStandIn = (row: Row): Row =>
		row.line && file.longLines.includes(row.line) ? { text: LONG_LINE_STAND_IN } : row;
	const continued = printable(`[${symbol} · ${target.path} · continued]`);
	return pageOf({ head: warnings, continued, rows: rows.map(withStandIn), foot }, target, options);
}

/** Records what the reply shows of the file. */
export async function answerWith(
	reply: Reply,
	mode: "skeleton" | "symbol",
	{ identity, file }: Pick<Opened, "identity" | "file">,
	{ runtime, ctx }: Call,
): Promise<Answer> {
	return { text: reply.text, details: await recordReply({ pi: runtime.pi, ctx }, mode, { ...file, identity }, reply) };
}
