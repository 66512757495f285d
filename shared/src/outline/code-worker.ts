// The entry of the worker that parses source code. The build bundles it as a file of its own.
import { buildOutline } from "./build-outline.ts";
import { withMarkup } from "./components/with-markup.ts";
import { languageNamed } from "./languages/index.ts";
import { entriesAt, indexesOf, type Outline, type OutlineWithoutText } from "./model/entry.ts";
import { outlineNotebook } from "./notebooks/outline-notebook.ts";
import { type LoadedLanguage, loadGrammar } from "./parse/grammars.ts";
import { symbolsUsedBy } from "./references/related-symbols.ts";
import { outlineSql } from "./sql/outline-sql.ts";
import { serveJobs } from "./thread/serve-jobs.ts";
import { readTypes } from "./types/read-types.ts";

const jobs = {
	outline(language: LoadedLanguage, { text, allowedMs }: { text: string; allowedMs: number }): OutlineWithoutText {
		if (language.id === "sql") return outlineSql(text);
		if (language.id === "notebook") return outlineNotebook(text, language, allowedMs);
		const outline = buildOutline(text, language, allowedMs);
		return language.blockOpening ? withMarkup(outline, text, language.blockOpening) : outline;
	},
	types: (language: LoadedLanguage, input: { text: string; offsets: number[]; allowedMs: number }) =>
		readTypes(input.text, input.offsets, language, input.allowedMs),
	related(language: LoadedLanguage, input: { outline: Outline; indexes: number[]; allowedMs: number }): number[] {
		const { outline, indexes, allowedMs } = input;
		return indexesOf(symbolsUsedBy(entriesAt(indexes, outline), outline, language, allowedMs), outline);
	},
};

export type CodeJobs = typeof jobs;

serveJobs(async (id) => {
	const language = languageNamed(id);
	if (!language) throw new Error(`there is no grammar for ${id}`);
	return loadGrammar(language);
}, jobs);
