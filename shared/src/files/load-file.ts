// Our tools must not become a way around the user's other extensions, so they show no text that `read` did not deliver.
// The file on the disk is only compared with the delivered text.
import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { countLines, decodeText, hashText, isBinary, type LineRange, mergeRanges } from "../text/index.ts";
import { LoadError, loadErrorOf, MAX_FILE_BYTES, TOO_LARGE } from "./load-error.ts";
import { withUnknownWordsMasked } from "./mask-words.ts";
import { resolvePath } from "./paths.ts";
import { type Pages, readPages } from "./read-pages.ts";
import type { Reader } from "./reader.ts";

/** `read` scans the whole file for each page, so more pages would take too long. */
const MAX_PAGES = 200;
const LINES_ON_A_PAGE = 2000;
/** How many pages are loaded of a file that has too many lines to be loaded whole. */
const PAGES_OF_BEGINNING = 3;
/** Lines outside the wanted ranges are skipped only in a file over this size. A smaller file takes few pages. */
const MIN_BYTES_TO_SKIP_LINES = 1024 * 1024;
/** How many bytes are checked to detect a binary file. */
const SNIFFED_BYTES = 32_000;
const MAX_LISTED_LINES = 3;

export interface LoadedFile {
	text: string;
	/** The file's size on the disk, or as delivered where the disk is not the one that `read` looks at. */
	bytes: number;
	/** Some bytes were not valid text, and stand as U+FFFD. */
	lossy: boolean;
	/** The lines that are too long for `read`. Each stands in `text` as an empty line. */
	longLines: number[];
	/** Set if `text` is only the beginning: the first line that it lacks. */
	nextLine?: number;
	/** The rest of a local file from `nextLine` on, for a parser only. Words that `text` lacks are masked as `xxx`. */
	maskedRest?(): Promise<string>;
	/** Another extension added or removed lines, so that `read`'s offsets do not count the lines of `text`. */
	isShifted: boolean;
	/** What another extension put before the file's text, and after it. */
	preface?: string;
	remark?: string;
	/** The hash and the line count of the file on the disk. Each is set only if it might differ from `text`'s. */
	whole: { hash?: string; lines?: number };
}

/** Undefined if the file cannot be read. Throws where `read` must not be asked, as for a pipe, on which it hangs. */
async function readDisk(path: string, cwd: string): Promise<Buffer | undefined> {
	try {
		const absolute = await resolvePath(path, cwd);
		const stats = await stat(absolute);
		if (stats.isDirectory()) throw loadErrorOf("EISDIR");
		if (!stats.isFile()) throw new LoadError("is a pipe, socket or device");
		if (stats.size > MAX_FILE_BYTES) throw new LoadError(TOO_LARGE);
		return await readFile(absolute);
	} catch (error) {
		if (error instanceof LoadError) throw error;
		// `read` will give the cause.
		return undefined;
	}
}

const hasUtf16Bom = (bytes: Buffer): boolean => ["fffe", "feff"].includes(bytes.toString("hex", 0, 2));

/** For a file that `read` delivered unchanged: nothing was redacted, so its bytes may be decoded afresh. */
function unalteredFile(bytes: Buffer): LoadedFile {
	const text = decodeText(bytes);
	const lossy = text.includes("\uFFFD") && !isUtf8(bytes);
	return { text, bytes: bytes.length, lossy, longLines: [], isShifted: false, whole: {} };
}

const withoutFirstLines = (text: string, count: number): string =>
	text.slice(text.split("\n", count).join("\n").length + 1);

function fileAsDelivered({ text, longLines, last }: Pages, bytes: Buffer | undefined): LoadedFile {
	const onDisk = bytes && decodeText(bytes);
	const linesOnDisk = onDisk === undefined ? undefined : countLines(onDisk);
	const nextLine = last.next;
	const linesExpected = nextLine === undefined ? linesOnDisk : nextLine - 1;
	const maskedRest = () => withUnknownWordsMasked(withoutFirstLines(onDisk ?? "", linesExpected ?? 0), text);
	return {
		text: text.replace(/^\uFEFF/, ""),
		bytes: bytes?.length ?? Buffer.byteLength(text),
		lossy: text.includes("\uFFFD") && !(bytes && isUtf8(bytes)),
		longLines,
		nextLine,
		...(bytes && nextLine !== undefined && { maskedRest }),
		isShifted: linesExpected !== undefined && linesExpected !== countLines(text),
		remark: last.remark,
		whole: {
			...(onDisk !== undefined && { hash: hashText(onDisk) }),
			...(nextLine !== undefined && { lines: linesOnDisk }),
		},
	};
}

interface Extent {
	maxPages?: number;
	/** The only lines that the caller will look at. In a large file, the others may come as empty lines. */
	ranges?: LineRange[];
}

/** The ranges that start inside the file, plus its last line, so that the loaded text has as many lines as the file. */
const rangesToLoad = (ranges: LineRange[], lastLine: number): LineRange[] =>
	mergeRanges([...ranges.filter(([first]) => first <= lastLine), [lastLine, lastLine]]);

/** A file's text as `read` delivers it, page by page, so that other extensions' blocks and redactions still apply. */
export async function loadFile(path: string, reader: Reader, extent: Extent = {}): Promise<LoadedFile> {
	const bytes = reader.isLocal ? await readDisk(path, reader.cwd) : undefined;
	// What `read` delivers if no extension changes it.
	const diskText = bytes?.toString("utf8");
	const isUtf16 = bytes !== undefined && hasUtf16Bom(bytes);
	const isEndOfFile = (text: string) => diskText?.endsWith(text) ?? false;
	const isLarge = diskText !== undefined && diskText.length > MIN_BYTES_TO_SKIP_LINES && !isUtf16;
	const lines = isLarge ? countLines(diskText) : undefined;
	const hasTooManyLines = !extent.ranges && (lines ?? 0) > MAX_PAGES * LINES_ON_A_PAGE;
	const { ranges, maxPages = hasTooManyLines ? PAGES_OF_BEGINNING : MAX_PAGES } = extent;
	const wanted = ranges && lines !== undefined ? rangesToLoad(ranges, lines) : undefined;
	const pages = await readPages(path, reader, { maxPages, wanted, isEndOfFile, isUtf16 });
	// The first page does not reveal a binary file whose first line is too long for `read`.
	if (bytes && isBinary(decodeText(bytes.subarray(0, SNIFFED_BYTES)))) throw new LoadError("is a binary file");
	const diskTextAt = diskText === undefined ? -1 : pages.text.indexOf(diskText);
	// Text that an extension only adds before or after the file's does not count as an alteration.
	const isUnaltered = bytes && diskText !== undefined && diskTextAt !== -1;
	if (!isUnaltered) {
		if (isUtf16 && isBinary(pages.text))
			throw new LoadError("is UTF-16, and read did not deliver all of it unchanged; iconv -f UTF-16 decodes it");
		return fileAsDelivered(pages, bytes);
	}
	if (isUtf16) {
		// `read` delivers UTF-16 with a NUL beside each letter, where a redactor recognises nothing. So the `tool_result`
		// hooks get the decoded text too.
		const decoded = decodeText(bytes);
		const reviewed = await reader.review(path, decoded);
		if (!("text" in reviewed)) throw loadErrorOf("error" in reviewed ? reviewed.error : "is an image");
		if (!reviewed.text.includes(decoded))
			return fileAsDelivered({ text: reviewed.text, longLines: [], last: {} }, bytes);
	}
	return {
		...unalteredFile(bytes),
		preface: pages.text.slice(0, diskTextAt),
		remark: pages.text.slice(diskTextAt + diskText.length),
	};
}

/** A phrase for each thing that a loaded file's text lacks, with the way to get it. */
export function describeGaps({ longLines, nextLine }: LoadedFile): string[] {
	const [first] = longLines;
	const more = longLines.length > MAX_LISTED_LINES ? ` and ${longLines.length - MAX_LISTED_LINES} more` : "";
	const lines = `${longLines.length > 1 ? "lines" : "line"} ${longLines.slice(0, MAX_LISTED_LINES).join(", ")}${more}`;
	return [
		...(first === undefined ? [] : [`${lines} left out, over read's 50KB limit: use sed -n ${first}p in a shell`]),
		...(nextLine === undefined ? [] : [`lines from ${nextLine} on left out: use read with offset ${nextLine}`]),
	];
}

/** What a reply shows in place of one of the `longLines`. */
export const LONG_LINE_STAND_IN = "(long line left out)";
