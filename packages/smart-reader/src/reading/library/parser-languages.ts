// The languages that each SmartParser was initialized with, kept here so that the class's public type stays one method.
import {
	dialectOf,
	LANGUAGES,
	type Language,
	languageNamed,
	languageOfFile,
	loadLanguage,
} from "@pi-lean/core/outline";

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
	const loaded = languagesByParser.get(parser) ?? new Map<string, Language>();
	languagesByParser.set(parser, loaded);
	for (const language of wanted) loaded.set(language.id, await loadLanguage(language));
}

/** The language that `source` is in. Throws if this parser was not initialized with it. */
export function loadedLanguageOf(parser: object, fileOrLanguage: string, source: string): Language {
	const { id, name } = dialectOf(languageFor(fileOrLanguage), source);
	const language = languagesByParser.get(parser)?.get(id);
	if (!language) throw new Error(`${name} is not loaded: await parser.initialize({ languages: ["${id}"] }) first.`);
	return language;
}
