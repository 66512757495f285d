import type { Parser } from "web-tree-sitter";
import { readGrammar } from "#grammar-file";
import type { Language } from "./language.ts";

/** A language whose grammar is in memory. Everything that takes one is synchronous. */
export interface LoadedLanguage extends Language {
	createParser(): Parser;
}

declare global {
	var piLeanTreeSitterStarts: WeakMap<object, Promise<void>> | undefined;
}

const loading = new Map<string, Promise<LoadedLanguage>>();

/**
 * Each package bundles its own copy of this file, but they can share one web-tree-sitter.
 * Two starts at once would leave it with two heaps, so the copies share the promise.
 */
function start(parser: typeof Parser): Promise<void> {
	globalThis.piLeanTreeSitterStarts ??= new WeakMap();
	const started = globalThis.piLeanTreeSitterStarts.get(parser) ?? parser.init();
	globalThis.piLeanTreeSitterStarts.set(parser, started);
	return started;
}

async function load(language: Language): Promise<LoadedLanguage> {
	const treeSitter = await import("web-tree-sitter");
	const [bytes] = await Promise.all([readGrammar(language), start(treeSitter.Parser)]);
	const grammar = await treeSitter.Language.load(bytes);
	return { ...language, createParser: () => new treeSitter.Parser().setLanguage(grammar) };
}

export function loadLanguage(language: Language): Promise<LoadedLanguage> {
	const loaded =
		loading.get(language.id) ??
		load(language).catch((error: unknown) => {
			loading.delete(language.id);
			throw error;
		});
	loading.set(language.id, loaded);
	return loaded;
}
