// pi's `read` puts notices such as "Use offset=2001 to continue" inside the text it returns. They are split off here.
import { formatCall } from "../text/index.ts";

const MORE_LINES_NOTICE =
	/\n\n\[(?:Showing lines \d+-\d+ of \d+[^\]\n]*|\d+ more lines in file)\. Use offset=(\d+) to continue\.\]/g;
const LONG_LINE_NOTICE = /^\[Line (\d+) is [\d.]+[KM]B, exceeds [\d.]+KB limit\. Use bash: /;

export interface ReadPage {
	/** The file's lines, without the notice. Absent when `read` refused the line as too long. */
	text?: string;
	/** The offset of the next page. Absent at the end of the file. */
	next?: number;
	/** What another extension added after the notice. */
	remark?: string;
}

export function parseReadPage(delivered: string, offset: number): ReadPage {
	if (Number(LONG_LINE_NOTICE.exec(delivered)?.[1]) === offset) return { next: offset + 1 };
	// The notice may not be last: another extension can add to the result.
	const notice = [...delivered.matchAll(MORE_LINES_NOTICE)].at(-1);
	const next = Number(notice?.[1]);
	if (!notice || next <= offset) return { text: delivered };
	return { text: delivered.slice(0, notice.index), next, remark: delivered.slice(notice.index + notice[0].length) };
}

/** A `read` call for the model to copy, if `read` is among `tools`. Passive mode outlines no read with an offset. */
export const suggestedReadCall = (path: string, tools: readonly string[], fromLine = 1): string | undefined =>
	tools.includes("read") ? formatCall("read", { path, offset: fromLine }) : undefined;
