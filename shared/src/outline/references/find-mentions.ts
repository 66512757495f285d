// Where code uses a name. Comments and strings do not count.
import type { LoadedLanguage } from "../parse/grammars.ts";
import { withParsing } from "../parse/with-parsing.ts";
import { applyCuts, type Cut } from "../prescan/cuts.ts";
import { cutsIn } from "../prescan/index.ts";
import { wordPattern } from "./word-pattern.ts";

export interface Mention {
	name: string;
	index: number;
	line: number;
}

/** Only the bodies that hold one of the names are parsed. */
export function mentionsIn(source: string, language: LoadedLanguage, names: string[]): Mention[] {
	const types = [...language.references.names, ...language.references.memberNames];
	const pattern = wordPattern(names);
	const canBeCut = ({ from, to, before, isForParserOnly }: Cut) =>
		!isForParserOnly && (before || source.slice(from, to).search(pattern) === -1);
	return withParsing(language, (parsing) => {
		const cuts = cutsIn(source, language);
		const { text, originalOffset } = applyCuts(source, cuts?.filter(canBeCut) ?? []);
		const root = parsing.parse(text);
		return [...text.matchAll(pattern)].flatMap(({ 0: name, index }) => {
			parsing.checkDeadline();
			const node = root.descendantForIndex(index, index + name.length);
			const isName = node && (types.includes(node.type) || /identifier(_pattern)?$/.test(node.type));
			return isName && node.endIndex - node.startIndex === name.length
				? { name, index: originalOffset(index), line: node.startPosition.row + 1 }
				: [];
		});
	});
}
