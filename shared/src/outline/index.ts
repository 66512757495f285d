export { componentNameOf, withComponent } from "./components/component-name.ts";
export type { Import } from "./imports/import.ts";
export { describeLongImports, type ImportsUsed, importsUsedBy } from "./imports/imports-used.ts";
export { readImports } from "./imports/read-imports.ts";
export { familyOfLanguage } from "./languages/family.ts";
export { dialectOf, LANGUAGE_NAMES, LANGUAGES, languageNamed, languageOfFile } from "./languages/index.ts";
export type { Language } from "./languages/language.ts";
export { roughMap } from "./layout/rough-map.ts";
export { outlineCache } from "./model/cache.ts";
export {
	allEntries,
	allSymbols,
	type Entry,
	encloses,
	lineCount,
	listedMembers,
	type Outline,
	OutlineError,
	outermost,
	qualifiedName,
	sourceOf,
} from "./model/entry.ts";
export { findSymbol, type Match, nearestNames } from "./model/find-symbol.ts";
export {
	DETAILS,
	doubtLine,
	entryLine,
	entryLines,
	formatSpan,
	headerLines,
	outlinedNames,
	outlineHeader,
} from "./model/render.ts";
export { createForwardLineScanner, type Line, lastStartingBy } from "./model/source.ts";
export { describeJoinedCells, notebookAsScript } from "./notebooks/as-script.ts";
export {
	canReadTypes,
	loadLanguage,
	outlineCode,
	outlineOnce,
	outlineSource,
	relatedSymbols,
	relatedSymbolsBlocking,
	typesOfSource,
	warmUpParser,
} from "./outline-source.ts";
export { describeMentions, wordPattern } from "./references/describe-mentions.ts";
export { type Literal, literalAt, literalsIn } from "./references/literals.ts";
export { shareStuckParsers } from "./thread/stuck-parsers.ts";
export type { FileTypes, MemberMention, Term, TermId } from "./types/terms.ts";
