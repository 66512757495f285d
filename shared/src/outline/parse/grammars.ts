import { createRequire } from "node:module";
import type * as TreeSitter from "web-tree-sitter";
import { readGrammar } from "#grammar-file";
import type { Language } from "../languages/language.ts";
import { OutlineError } from "../model/entry.ts";

/** A language whose grammar is in memory. Everything that takes one is synchronous. */
export interface LoadedLanguage extends Language {
	createParser(): TreeSitter.Parser;
}

/** One instance of web-tree-sitter. Its grammars share its memory. */
interface Runtime {
	started?: Promise<typeof TreeSitter>;
	loading: Map<Language, Promise<void>>;
	parsers: Map<string, () => TreeSitter.Parser>;
}

const createRuntime = (): Runtime => ({ loading: new Map(), parsers: new Map() });
let runtime = createRuntime();

/** The module holds one instance, so each start takes a copy of it that nobody else has. */
async function start(): Promise<typeof TreeSitter> {
	const require = createRequire(import.meta.url);
	const path = require.resolve("web-tree-sitter");
	const shared = require.cache[path];
	delete require.cache[path];
	const treeSitter: typeof TreeSitter = require(path);
	if (shared) require.cache[path] = shared;
	else delete require.cache[path];
	await treeSitter.Parser.init();
	return treeSitter;
}

async function load(language: Language, into: Runtime): Promise<void> {
	into.started ??= start();
	const [bytes, treeSitter] = await Promise.all([readGrammar(language), into.started]);
	const grammar = await treeSitter.Language.load(bytes);
	into.parsers.set(language.id, () => new treeSitter.Parser().setLanguage(grammar));
}

export async function loadLanguage(language: Language): Promise<LoadedLanguage> {
	while (!runtime.parsers.has(language.id)) {
		const { loading } = runtime;
		const loaded = loading.get(language) ?? load(language, runtime);
		loading.set(language, loaded);
		await loaded.catch((error: unknown) => {
			loading.delete(language);
			throw error;
		});
	}
	function createParser(): TreeSitter.Parser {
		const create = runtime.parsers.get(language.id);
		if (!create) throw new OutlineError("the parser is starting again, after it crashed on another text");
		return create();
	}
	return { ...language, createParser };
}

/** A grammar's scanner is C, and a crash in it spoils the memory of them all. */
export function restartParsers(): void {
	const languages = [...runtime.loading.keys()];
	runtime = createRuntime();
	// Whoever next asks for the language hears of a failure.
	for (const language of languages) loadLanguage(language).catch(() => {});
}
