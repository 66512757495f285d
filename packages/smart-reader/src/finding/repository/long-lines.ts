// `read` delivers no line of over 50 KB, so the index does not look at such a line either.

const MAX_LINE_BYTES = 50 * 1024;
const NEWLINE = 0x0a;

export function hasLongLine(bytes: Buffer): boolean {
	// Each step jumps to the last line break within the limit, so an ordinary file takes only a few steps.
	for (let lineStart = 0; bytes.length - lineStart > MAX_LINE_BYTES; ) {
		const lastBreak = bytes.lastIndexOf(NEWLINE, lineStart + MAX_LINE_BYTES);
		if (lastBreak < lineStart) return true;
		lineStart = lastBreak + 1;
	}
	return false;
}

export const withLongLinesEmptied = (text: string): string =>
	text
		.split("\n")
		.map((line) => (Buffer.byteLength(line) > MAX_LINE_BYTES ? "" : line))
		.join("\n");
