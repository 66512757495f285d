import { Language as Grammar, Parser } from "web-tree-sitter";
import { readGrammar } from "#grammar-file";
import type { Language } from "../languages/language.ts";
import { expandKeys } from "../languages/nodes.ts";

/** A language whose grammar is loaded in this thread. A function that takes one must run in the worker. */
export interface LoadedLanguage extends Language {
	createParser(): Parser;
}

let initialized: Promise<void> | undefined;
/** Keyed by the grammar's name, since several languages can share a grammar. */
const grammars = new Map<string, Grammar>();

async function readAndLoad(language: Language): Promise<Grammar> {
	initialized ??= Parser.init();
	const [bytes] = await Promise.all([readGrammar(language), initialized]);
	return Grammar.load(bytes);
}

export async function loadGrammar(language: Language): Promise<LoadedLanguage> {
	const { id, grammarPackage, grammarName = id } = language;
	const grammar = grammarPackage ? (grammars.get(grammarName) ?? (await readAndLoad(language))) : null;
	if (grammar) grammars.set(grammarName, grammar);
	const rules = expandKeys(language.rules);
	const localRules = expandKeys(language.localRules);
	return { ...language, rules, localRules, createParser: () => new Parser().setLanguage(grammar) };
}
