// Finds the definitions in a piece of a file with regular expressions. Most reads are of a range of lines, which no
// grammar would parse, and an entry must come out the same whenever it is made.
import { linesOf } from "./quote.ts";

export interface Definition {
	name: string;
	indent: number;
	/** Indexes into the lines of the text. */
	first: number;
	last: number;
}

const MODIFIERS = String.raw`(?:(?:export|default|pub(?:\([\w ]+\))?|public|private|protected|internal|static|abstract|final|async|unsafe|override|open|data|sealed|suspend|local) )*`;
/** `export async function load(`, `pub struct Cart {`, `def total(` or Go's `func (c *Cart) Add(`. */
const KEYWORD = new RegExp(
	String.raw`^${MODIFIERS}(?:function\*?|func(?: \([^)]*\))?|fn|fun|def|class|interface|struct|enum|trait|impl(?:<[^>]*>)?|type|module|mod) ([\w$.:]*[\w$])(?=\s*(?:[(<{[:=;]|$)| (?:extends|implements|struct|interface|for)\b)`,
);
const TOP_LEVEL_VALUE = /^(?:export |pub )?(?:const|let|var|static) ([\w$]+)/;
/** A method without a keyword, such as `public int total(Cart cart) {`, but not `if (ready) {`. */
const METHOD =
	/^(?!(?:if|else|for|while|switch|catch|return|match|await|new|defer|go)\b)(?:[\w<>[\],*&:]+ ){0,5}\*?(?!func(?:tion)?\b)\b([\w$]+)\([^;=]*\)[^;=()]*\{$/;
const TEST_TITLE = /^(?:describe|it|test)\(["'`]([^"'`]{1,60})/;
const HEADING = /^#{1,3} (.{1,60})/;

function nameIn(line: string, indent: number, isProse: boolean): string | undefined {
	const patterns = isProse ? [HEADING] : [KEYWORD, METHOD, TEST_TITLE, ...(indent === 0 ? [TOP_LEVEL_VALUE] : [])];
	return patterns.map((pattern) => pattern.exec(line)?.[1]).find(Boolean);
}

/** In the text's order. Each definition ends at its closing line, or before the next line indented no deeper. */
export function findDefinitions(text: string, isProse = false): Definition[] {
	const definitions: Definition[] = [];
	let open: Definition[] = [];
	for (const [index, line] of linesOf(text).entries()) {
		const code = line.trimStart();
		if (!code) continue;
		const indent = line.length - code.length;
		const name = nameIn(code, indent, isProse);
		// In prose, a heading's section ends at the next heading of any level.
		const containsLine = (each: Definition) =>
			isProse ? !name : indent > each.indent || (indent === each.indent && /^(?:[)\]}{]|end\b)/.test(code));
		open = open.filter(containsLine);
		if (name) {
			const definition = { name, indent, first: index, last: index };
			definitions.push(definition);
			open.push(definition);
		}
		for (const each of open) each.last = index;
	}
	return definitions;
}
