import { allSymbols, type Language, type Outline, outlineCode } from "@pi-lean/core/outline";
import { loadedLanguageOf } from "./parser-languages.ts";

export const DEFAULT_LANGUAGE = "typescript";

/** TypeScript with a typo has errors on few of its lines. A source with errors on more is in another language. */
const MAX_DAMAGED_SHARE = 1 / 3;

const isOtherLanguage = ({ doubt, damagedLines = 0, entries, lines }: Outline): boolean =>
	doubt !== undefined && (allSymbols(entries).length === 0 || damagedLines > lines * MAX_DAMAGED_SHARE);

/** With no language given, the source is parsed as TypeScript. Throws if the source is clearly something else. */
export function outlineWith(
	parser: object,
	source: string,
	fileOrLanguage?: string,
): { outline: Outline; language: Language } {
	const language = loadedLanguageOf(parser, fileOrLanguage ?? DEFAULT_LANGUAGE, source);
	const outline = outlineCode(source, language);
	if (fileOrLanguage === undefined && isOtherLanguage(outline))
		throw new Error(
			'The source is not TypeScript. Give its file name or language as the last argument, such as "python".',
		);
	return { outline, language };
}
