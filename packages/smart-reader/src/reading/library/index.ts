// The library's classes. They run in plain Node, and import nothing from pi.
import {
	allEntries,
	type Entry,
	entryLines,
	findSymbol,
	headerLines,
	LANGUAGES,
	qualifiedName,
	relatedSymbolsBlocking,
} from "@pi-lean/core/outline";
import { describeMiss } from "../symbol-rows.ts";
import { DEFAULT_LANGUAGE, languageFor, loadLanguagesFor, outlineWith } from "./outline-with.ts";

export interface ExtractedSymbol {
	/** A verbatim slice of the source. With overloads, it runs from the first to the last. */
	content: string;
	/** The symbols that it uses in the same source, then others of the same name. Each can be extracted in turn. */
	relatedSymbols: string[];
}

/** Loads the grammars into a worker thread. The synchronous calls wait for it, and stop it if it takes too long. */
export class SmartParser {
	/** Loads the given languages, or all. It can be called again to add more. */
	async initialize(options: { languages?: readonly string[] } = {}): Promise<void> {
		await loadLanguagesFor(this, options.languages?.map(languageFor) ?? LANGUAGES);
	}
}

export class SkeletonEngine {
	readonly #parser: SmartParser;

	constructor(parser: SmartParser) {
		this.#parser = parser;
	}

	/** The outline of `source`, one entry a line. */
	generateSkeleton(source: string, fileOrLanguage?: string): string {
		const { outline } = outlineWith(this.#parser, source, fileOrLanguage);
		return [...headerLines(displayNameOf(fileOrLanguage), outline), ...entryLines(outline.entries)].join("\n");
	}
}

export class SymbolExtractor {
	readonly #parser: SmartParser;

	constructor(parser: SmartParser) {
		this.#parser = parser;
	}

	/** The source of `symbol`, which is a name or `Owner.member`. Throws when there is none. */
	extractSymbol(source: string, symbol: string, fileOrLanguage?: string): ExtractedSymbol {
		const { outline, language } = outlineWith(this.#parser, source, fileOrLanguage);
		const { matches, namesakes } = findSymbol(outline, symbol);
		const [first] = matches;
		if (!first) throw new Error(describeMiss(outline, symbol, displayNameOf(fileOrLanguage)));
		// Only siblings count as overloads: a slice across two impl blocks would hold one's end and the other's start.
		const siblings = allEntries(outline.entries).find(({ members }) => members.includes(first))?.members;
		const hasSameName = (entry: Entry) => qualifiedName(entry) === qualifiedName(first);
		const overloads = matches.filter((entry) => hasSameName(entry) && (siblings ?? outline.entries).includes(entry));
		const others = [...relatedSymbolsBlocking(outline, overloads, language), ...matches, ...namesakes]
			.filter((entry) => !overloads.includes(entry))
			.map((entry) => (hasSameName(entry) ? (entry.aliases[0] ?? entry.path).join(".") : qualifiedName(entry)));
		return {
			content: source.slice(first.source.from, (overloads.at(-1) ?? first).source.to),
			relatedSymbols: [...new Set(others)].filter((name) => name !== qualifiedName(first)),
		};
	}
}

const displayNameOf = (fileOrLanguage = DEFAULT_LANGUAGE): string =>
	fileOrLanguage.lastIndexOf(".") > 0 ? fileOrLanguage : `${languageFor(fileOrLanguage).name} source`;
