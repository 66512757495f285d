/** Code in a string is matched for at most this many characters, strings and brackets, which keeps the search quick. */
const MAX_PARTS = 120;

/**
 * The pattern for an interpolated string on one line, whose code can hold strings again: `"a ${f("}")} b"`. `opening`
 * starts the code. Like the patterns in `LITERALS`, this one also matches a string that is never closed.
 */
export function stringWithCode(quote: '"' | "'", opening: "${" | "\\("): RegExp {
	const open = opening === "${" ? "\\{" : "\\(";
	const close = opening === "${" ? "\\}" : "\\)";
	const flat = `[^${open}${close}"'\\n]|"[^"\\n]{0,${MAX_PARTS}}"|'[^'\\n]{0,${MAX_PARTS}}'`;
	const inBrackets = (part: string) => `${open}(?:${part}){0,${MAX_PARTS}}${close}`;
	const code = `\\${opening[0]}${inBrackets(`${flat}|${inBrackets(`${flat}|${inBrackets(flat)}`)}`)}`;
	const plain = String.raw`[^${quote}\\$\n]*`;
	return new RegExp(String.raw`${quote}${plain}(?:(?:${code}|\\.|\$)${plain})*${quote}?`);
}
