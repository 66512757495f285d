export { type CacheStats, outlineCache } from "./cache.ts";
export {
	allEntries,
	allSymbols,
	type Entry,
	encloses,
	lineCount,
	type Outline,
	OutlineError,
	outermost,
	qualifiedName,
	sourceOf,
} from "./entry.ts";
export { findSymbol, type Match, nearestNames } from "./find.ts";
export { type LoadedLanguage, loadLanguage } from "./grammars.ts";
export type { Language } from "./language.ts";
export { dialectOf, LANGUAGE_NAMES, LANGUAGES, languageNamed, languageOfFile } from "./languages/index.ts";
export { findMentions, type Mention, wordPattern } from "./mentions.ts";
export { outlineCode, referenceOutline } from "./outline-code.ts";
export { relatedSymbols } from "./related.ts";
export {
	DETAILS,
	type Detail,
	doubtLine,
	entryLine,
	entryLines,
	formatSpan,
	headerLines,
	outlinedNames,
	outlineHeader,
} from "./render.ts";
