// A reply here is a tool's result, not a message of the model: rows of text that are shown a page at a time.
import { type LineRange, mergeRanges, plural, printable } from "@pi-lean/core/text";
import type { Options } from "../request.ts";
import { smartReadCall } from "./call.ts";
import { type PageLimit, paginate, type Row } from "./paginate.ts";

/** pi's limits on a tool's output. */
const MAX_BYTES = 50 * 1024;
const MAX_LINES = 2000;
/** However long the notices are, a page has this much room. */
const MIN_PAGE_BYTES = 1024;

export interface ToolOutput {
	text: string;
	/** The lines of the file whose text the reply shows. */
	ranges: LineRange[];
}

export const rowsOf = (lines: readonly string[]): Row[] => lines.map((text) => ({ text }));

export const replyOf = (rows: readonly Row[]): ToolOutput => ({
	text: rows.map(({ text }) => text).join("\n"),
	ranges: mergeRanges(rows.flatMap(({ line }): LineRange[] => (line ? [[line, line]] : []))),
});

/** The room that pi's limits on a tool's output leave beside these lines. */
export const roomBeside = (lines: readonly string[]): PageLimit => ({
	bytes: Math.max(MIN_PAGE_BYTES, MAX_BYTES - Buffer.byteLength(`${lines.join("\n")}\n`)),
	lines: MAX_LINES - lines.length,
});

interface Paged {
	head: string[];
	/** Opens each page after the first. */
	continued?: string;
	rows: Row[];
	foot: string[];
}

/** The page of `rows` that `options` asks for, between the head and the foot, with the call for the next one. */
export function pageOf({ head, continued, rows, foot }: Paged, path: string, options: Options): ToolOutput {
	const { page = 1 } = options;
	const notice = (shown: number, of: number) =>
		`[page ${shown} of ${of}${shown < of ? ` · next: ${smartReadCall(path, { ...options, page: shown + 1 })}` : ""}]`;
	// Every page reserves room for a notice with five-digit numbers, so that page breaks do not depend on the page.
	const pages = paginate(rows, roomBeside([...head, continued ?? "", ...foot, notice(88_888, 99_999)]));
	const shown = pages[page - 1];
	if (!shown) throw new Error(`${printable(path)}: there is no page ${page}, only ${plural(pages.length, "page")}`);
	const notices = pages.length > 1 ? [notice(page, pages.length)] : [];
	const opening = continued && page > 1 ? [continued, ...head] : head;
	return replyOf([...rowsOf(opening), ...shown, ...rowsOf([...foot, ...notices])]);
}
