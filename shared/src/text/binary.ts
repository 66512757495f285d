/** git checks this many characters too. */
const SNIFFED_CHARS = 8000;
/** Code can have a NUL in a string. */
const MAX_NULS_IN_TEXT = 8;
const MAX_SHARE_OF_NULS = 0.01;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells binary data from text
const OTHER_SIGN_OF_BINARY = /[\u0001-\u0008\uFFFD]/;

/** Whether decoded bytes are binary data, going by their start. */
export function isBinary(text: string): boolean {
	const start = text.slice(0, SNIFFED_CHARS);
	const nuls = start.split("\0").length - 1;
	if (nuls === 0) return false;
	return nuls > Math.min(MAX_NULS_IN_TEXT, start.length * MAX_SHARE_OF_NULS) || OTHER_SIGN_OF_BINARY.test(start);
}
