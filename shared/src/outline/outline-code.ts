import { countLines, hashText } from "../text/index.ts";
import { outlineCache } from "./cache.ts";
import { collectEntries } from "./collect.ts";
import { bestTree, doubtAbout } from "./damage.ts";
import { type Outline, OutlineError } from "./entry.ts";
import type { LoadedLanguage } from "./grammars.ts";
import { withParsing } from "./parse.ts";

const MAX_CHARS = 5 * 1024 * 1024;

/** The outline of source code, from the cache when this text was seen lately. Throws an `OutlineError`. */
export function outlineCode(text: string, language: LoadedLanguage): Outline {
	if (text.length > MAX_CHARS) throw new OutlineError("it is over 5 MB");
	return outlineCache.get(`${language.id}:${hashText(text)}`, () =>
		withParsing(language, text, (parsing) => {
			const { root, damage } = bestTree(language, text, parsing);
			const lines = countLines(text);
			const entries = collectEntries({ language, text, parsing }, root);
			return { text, lines, entries, doubt: doubtAbout(damage, lines, language) };
		}),
	);
}
