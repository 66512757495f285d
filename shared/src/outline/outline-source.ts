import type { Language } from "./languages/language.ts";
import type { Outline } from "./model/entry.ts";
import { outlineCode } from "./outline-code.ts";
import { loadLanguage } from "./parse/grammars.ts";

/** The outline of source code, with its grammar loaded on first use. Rejects with an `OutlineError`. */
export async function outlineSource(text: string, language: Language, signal?: AbortSignal): Promise<Outline> {
	const loaded = await loadLanguage(language);
	signal?.throwIfAborted();
	return outlineCode(text, loaded);
}
