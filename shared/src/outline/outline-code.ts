import { countLines, hashText } from "../text/index.ts";
import { outlineCache } from "./cache.ts";
import { collectEntries } from "./collect.ts";
import { bestTree, doubtAbout } from "./damage.ts";
import { type Outline, OutlineError } from "./entry.ts";
import type { LoadedLanguage } from "./grammars.ts";
import { type Parsing, withParsing } from "./parse.ts";

const MAX_CHARS = 5 * 1024 * 1024;

type Parsed = ReturnType<typeof bestTree> & { parsing: Parsing };

/** The outline of source code, from the cache when this text was seen lately. Throws an `OutlineError`. */
export function outlineCode(text: string, language: LoadedLanguage, parsed?: Parsed): Outline {
	if (text.length > MAX_CHARS) throw new OutlineError("it is over 5 MB");
	function outlineOf({ root, damage, parsing }: Parsed): Outline {
		const lines = countLines(text);
		const entries = collectEntries({ language, text, parsing }, root);
		return { text, lines, entries, doubt: doubtAbout(damage, lines, language) };
	}
	const parse = () =>
		withParsing(language, text, (parsing) => outlineOf({ parsing, ...bestTree(language, text, parsing) }));
	return outlineCache.get(`${language.id}:${hashText(text)}`, parsed ? () => outlineOf(parsed) : parse);
}
