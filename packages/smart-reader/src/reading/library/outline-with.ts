import { allSymbols, type Language, type Outline, outlineCode } from "@pi-lean/core/outline";
import { loadedLanguageOf } from "./parser-languages.ts";

export const DEFAULT_LANGUAGE = "typescript";

/** TypeScript with a typo in it still has its declarations, and errors on few of its lines. */
const MAX_DAMAGED_SHARE = 1 / 3;

const isOtherLanguage = ({ doubt, damagedLines = 0, entries, lines }: Outline): boolean =>
	doubt !== undefined && (allSymbols(entries).length === 0 || damagedLines > lines * MAX_DAMAGED_SHARE);

/** With no language, the source is taken for TypeScript. That throws if it plainly is not. */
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
