// pi's `read` puts its notices inside the text that it returns. This takes them apart, and writes the call to go on.
import { formatCall } from "../text/index.ts";

const CUT = /\n\n\[(?:Showing lines \d+-\d+ of \d+[^\]\n]*|\d+ more lines in file)\. Use offset=(\d+) to continue\.\]/g;
const LONG_LINE = /^\[Line (\d+) is [\d.]+[KM]B, exceeds [\d.]+KB limit\. Use bash: /;

export interface ReadPage {
	/** The file's lines, without the notice. Absent when `read` refused the line as too long. */
	text?: string;
	/** The offset of the next page. Absent at the end of the file. */
	next?: number;
	/** What another extension added after the notice. */
	remark?: string;
}

export function parseReadPage(delivered: string, offset: number): ReadPage {
	if (Number(LONG_LINE.exec(delivered)?.[1]) === offset) return { next: offset + 1 };
	// The notice may not be last: another extension can add to the result.
	const notice = [...delivered.matchAll(CUT)].at(-1);
	const next = Number(notice?.[1]);
	if (!notice || next <= offset) return { text: delivered };
	return { text: delivered.slice(0, notice.index), next, remark: delivered.slice(notice.index + notice[0].length) };
}

/** The call that shows a file's text from a line on, if `read` is among the `tools`. With an offset it is never outlined. */
export const textCall = (path: string, tools: readonly string[], fromLine = 1): string | undefined =>
	tools.includes("read") ? formatCall("read", { path, offset: fromLine }) : undefined;
