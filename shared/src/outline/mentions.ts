// Where code uses a name. Comments and strings do not count.
import { bestTree } from "./damage.ts";
import type { Outline } from "./entry.ts";
import type { LoadedLanguage } from "./grammars.ts";
import { outlineCode } from "./outline-code.ts";
import { withParsing } from "./parse.ts";

export interface Mention {
	name: string;
	index: number;
	line: number;
}

/** Matches any of the names as a whole word. */
export const wordPattern = (names: Iterable<string>): RegExp =>
	new RegExp(
		`(?<![\\w$])(?:${[...names].map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})(?![\\w$])`,
		"g",
	);

/** One parse gives both. `namesFor` sees the outline first, so that it can add what the imports rename. */
export function findMentions(
	text: string,
	language: LoadedLanguage,
	namesFor: (outline: Outline) => string[],
): { outline: Outline; mentions: Mention[] } {
	const types = [...language.references.names, ...language.references.memberNames];
	return withParsing(language, text, (parsing) => {
		const tree = bestTree(language, text, parsing);
		const outline = outlineCode(text, language, { parsing, ...tree });
		const mentions = [...text.matchAll(wordPattern(namesFor(outline)))].flatMap(({ 0: name, index }) => {
			parsing.checkDeadline();
			const node = tree.root.descendantForIndex(index, index + name.length);
			const isName = node && (types.includes(node.type) || /identifier(_pattern)?$/.test(node.type));
			return isName && node.endIndex - node.startIndex === name.length
				? { name, index, line: node.startPosition.row + 1 }
				: [];
		});
		return { outline, mentions };
	});
}
