// The grammars of each SmartParser, kept here so that the class's public type stays one method.
import {
	dialectOf,
	LANGUAGES,
	type Language,
	type LoadedLanguage,
	languageNamed,
	languageOfFile,
	loadLanguage,
} from "@pi-lean/core/outline";

const grammars = new WeakMap<object, Map<string, LoadedLanguage>>();

export function languageFor(fileOrLanguage: string): Language {
	const language = languageNamed(fileOrLanguage) ?? languageOfFile(fileOrLanguage);
	if (language) return language;
	const known = LANGUAGES.map(({ id, extensions }) => `${id} (${extensions.join(" ")})`).join(", ");
	throw new Error(`"${fileOrLanguage}" is not a supported file type or language. Supported: ${known}.`);
}

export async function loadInto(parser: object, languages: readonly Language[]): Promise<void> {
	// TSX has a grammar of its own, but whoever asks for TypeScript means .tsx files too.
	const kin = ({ id, dialects = {} }: Language) => (id === "typescript" ? ["tsx"] : Object.keys(dialects));
	const wanted = languages.flatMap((each) => [each, ...kin(each).map(languageFor)]);
	const loaded = grammars.get(parser) ?? new Map<string, LoadedLanguage>();
	grammars.set(parser, loaded);
	for (const language of wanted) loaded.set(language.id, await loadLanguage(language));
}

export function loadedIn(parser: object, fileOrLanguage: string, source: string): LoadedLanguage {
	const { id, name } = dialectOf(languageFor(fileOrLanguage), source);
	const language = grammars.get(parser)?.get(id);
	if (!language) throw new Error(`${name} is not loaded: await parser.initialize({ languages: ["${id}"] }) first.`);
	return language;
}
