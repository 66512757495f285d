// Collects what `read` delivers of one file. No other text gets in, so a block or a redaction cannot be got around.
import { isBinary, type LineRange } from "../text/index.ts";
import { LoadError, loadErrorOf, MAX_FILE_BYTES, TOO_LARGE } from "./load-error.ts";
import { parseReadPage, type ReadPage } from "./read-output.ts";
import type { Reader } from "./reader.ts";

const PAST_THE_END = /^Offset \d+ is beyond end of file/;

export interface Pages {
	/** The pages joined, without `read`'s notices. */
	text: string;
	/** The lines that `read` left out as too long. Each stands in `text` as an empty line. */
	longLines: number[];
	/** The last page, which says whether the file goes on. */
	last: ReadPage;
}

interface Paging {
	maxPages: number;
	/** The lines to load, in order and ending with the file's last line. Any skipped lines come as empty lines. */
	wanted?: LineRange[];
	/** Whether the file on the disk ends in this text. If so, what looks like a notice in the text is file content. */
	isEndOfFile(text: string): boolean;
	/** `read` delivers UTF-16 with NULs between the letters, so such a page is not a sign of a binary file. */
	isUtf16: boolean;
}

export async function readPages(path: string, reader: Reader, paging: Paging): Promise<Pages> {
	const texts: string[] = [];
	const longLines: number[] = [];
	let size = 0;
	let last: ReadPage = { next: 1 };
	for (let page = 1; last.next !== undefined && page <= paging.maxPages; page++) {
		const { next } = last;
		const [firstWanted = 1] = paging.wanted?.find(([, lastWanted]) => lastWanted >= next) ?? [];
		const offset = page === 1 ? 1 : Math.max(next, firstWanted);
		if (offset > next) texts.push("\n".repeat(offset - next - 1));
		const delivery = await reader.read(path, offset);
		if ("image" in delivery) throw new LoadError("is an image");
		if ("error" in delivery) {
			// `read`'s notice for a long line does not say whether that line is the last, so only this error tells.
			const endsWithLongLine = longLines.at(-1) === offset - 1 && PAST_THE_END.test(delivery.error);
			if (!endsWithLongLine) throw loadErrorOf(delivery.error);
			// The long line's stand-in is an empty line, which only counts as a line with a final line break.
			return { text: `${texts.join("\n")}\n`, longLines, last: {} };
		}
		last = paging.isEndOfFile(delivery.text) ? { text: delivery.text } : parseReadPage(delivery.text, offset);
		const { text = "" } = last;
		if (last.text === undefined) longLines.push(offset);
		if (offset === 1 && !paging.isUtf16 && isBinary(text)) throw new LoadError("is a binary file");
		texts.push(text);
		size += text.length;
		if (size > MAX_FILE_BYTES) throw new LoadError(TOO_LARGE);
	}
	return { text: texts.join("\n") + (last.next === undefined ? "" : "\n"), longLines, last };
}
