import { CLOSERS, type Lexer } from "../prescan/lexer.ts";

/**
 * The brackets that would close those still open at the end of the text. Empty if none are open, or if the brackets do
 * not pair.
 */
export function missingClosers(text: string, lexer: Lexer): string {
	const expected: string[] = [];
	for (let token = lexer.next(text, 0); token; token = lexer.next(text, token.to)) {
		const mark = text.charAt(token.from);
		const closer = CLOSERS[mark];
		if (closer) expected.push(`\n${closer}`);
		else if (")]}".includes(mark) && expected.pop() !== `\n${mark}`) return "";
	}
	return expected.reverse().join("");
}
