import { Language as Grammar, Parser } from "web-tree-sitter";
import { readGrammar } from "#grammar-file";
import type { Language } from "../languages/language.ts";

/** A language whose grammar is in this thread's memory. Whatever takes one parses, and so belongs in the worker. */
export interface LoadedLanguage extends Language {
	createParser(): Parser;
}

let initialized: Promise<void> | undefined;

export async function loadGrammar(language: Language): Promise<LoadedLanguage> {
	initialized ??= Parser.init();
	const [bytes] = await Promise.all([readGrammar(language), initialized]);
	const grammar = await Grammar.load(bytes);
	return { ...language, createParser: () => new Parser().setLanguage(grammar) };
}
