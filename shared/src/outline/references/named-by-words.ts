// Related symbols in a language without scopes, such as SQL or CSS, where any word that is a symbol's name means it.
import type { Language, NamesByWords } from "../languages/language.ts";
import { allSymbols, type Entry, encloses, type Outline, sourceOf } from "../model/entry.ts";
import { replaceRanges } from "../model/source.ts";
import { literalsIn } from "./literals.ts";

function withoutComments(source: string, language: Language): string {
	const comments = literalsIn(source, language).filter(({ isComment }) => isComment);
	const spaces = comments.map(({ from, to }) => ({ from, to, text: " " }));
	return replaceRanges(source, spaces);
}

/** Case is ignored. Strings count, since the body of an SQL function is often one. */
export function symbolsNamedBy(targets: Entry[], outline: Outline, language: Language, byWords: NamesByWords): Entry[] {
	const { word, kinds } = byWords;
	const nameOf = ({ path }: Entry) => path.at(-1)?.toLowerCase() ?? "";
	const code = targets.map((target) => withoutComments(sourceOf(outline, target), language)).join("\n");
	const words = new Set(code.toLowerCase().match(word));
	for (const target of targets) words.delete(nameOf(target));
	return allSymbols(outline.entries).filter(
		(entry) =>
			kinds.includes(entry.kind) && words.has(nameOf(entry)) && !targets.some((target) => encloses(target, entry)),
	);
}
