// The languages that each SmartParser was initialized with, kept here so that the class's public type stays one method.
import {
	allSymbols,
	dialectOf,
	LANGUAGES,
	type Language,
	languageNamed,
	languageOfFile,
	loadLanguage,
	type Outline,
	outlineCode,
} from "@pi-lean/core/outline";
import { getOrInsert } from "@pi-lean/core/text";

export const DEFAULT_LANGUAGE = "typescript";
/** TypeScript with a typo has errors on few of its lines. A source with errors on more is in another language. */
const MAX_DAMAGED_SHARE = 1 / 3;

const languagesByParser = new WeakMap<object, Map<string, Language>>();

export function languageFor(fileOrLanguage: string): Language {
	const language = languageNamed(fileOrLanguage) ?? languageOfFile(fileOrLanguage);
	if (language) return language;
	const known = LANGUAGES.map(({ id, extensions }) => `${id} (${extensions.join(" ")})`).join(", ");
	throw new Error(`"${fileOrLanguage}" is not a supported file type or language. Supported: ${known}.`);
}

/** Loads the languages for a parser, with those that their files can turn out to be in, such as C++ for a `.h` file. */
export async function loadLanguagesFor(parser: object, languages: readonly Language[]): Promise<void> {
	// TSX has a grammar of its own, but whoever asks for TypeScript means .tsx files too.
	const companionIds = ({ id, dialects = {} }: Language) => (id === "typescript" ? ["tsx"] : Object.keys(dialects));
	const wanted = languages.flatMap((each) => [each, ...companionIds(each).map(languageFor)]);
	const loaded = getOrInsert(languagesByParser, parser, () => new Map());
	for (const language of wanted) loaded.set(language.id, await loadLanguage(language));
}

const isOtherLanguage = ({ doubt, damagedLines = 0, entries, lines }: Outline): boolean =>
	doubt !== undefined && (allSymbols(entries).length === 0 || damagedLines > lines * MAX_DAMAGED_SHARE);

/** With no language given, the source is parsed as TypeScript. Throws if the source is clearly something else. */
export function outlineWith(parser: object, source: string, fileOrLanguage?: string) {
	const { id, name } = dialectOf(languageFor(fileOrLanguage ?? DEFAULT_LANGUAGE), source);
	const language = languagesByParser.get(parser)?.get(id);
	if (!language) throw new Error(`${name} is not loaded: await parser.initialize({ languages: ["${id}"] }) first.`);
	const outline = outlineCode(source, language);
	if (fileOrLanguage === undefined && isOtherLanguage(outline))
		throw new Error(
			'The source is not TypeScript. Give its file name or language as the last argument, such as "python".',
		);
	return { outline, language };
}
