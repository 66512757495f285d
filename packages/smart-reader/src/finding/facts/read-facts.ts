// From the text of one file to all that the index knows about it.
import {
	componentNameOf,
	describeJoinedCells,
	familyOfLanguage,
	type Import,
	type Language,
	type Literal,
	languageNamed,
	languageOfFile,
	literalsIn,
	notebookAsScript,
	OutlineError,
	outlineOnce,
	readImports,
	withComponent,
} from "@pi-lean/core/outline";
import { countLines } from "@pi-lean/core/text";
import { type Definition, definitionsOf } from "./definitions.ts";
import { familyOfPath, isGenerated } from "./file-kinds.ts";
import { shellDefinitions } from "./shell-definitions.ts";

/** What is known about a file without parsing it. */
interface Scanned {
	path: string;
	text: string;
	language?: Language;
	/** The language family, as file-kinds.ts defines it. Absent for a file that is not code. */
	family?: string;
	/** The comments and strings, which are found on first use. */
	literals(): Literal[];
	/** For a notebook: a notice that names the code cells which could not be turned into lines of `text`. */
	unparsedPart?: string;
}

export interface Facts {
	lines: number;
	isGenerated: boolean;
	imports: Import[];
	definitions: Definition[];
	/** Why the file has no outline, though its language has a grammar. Its definitions are then missing. */
	failure?: string;
}

export type Source = Scanned & Facts;

/** A notebook's text is the script of its cells, with the same line numbers. */
export function scanText(path: string, fileText: string): Scanned {
	const ownLanguage = languageOfFile(path, fileText);
	const script = ownLanguage?.id === "notebook" ? notebookAsScript(fileText) : undefined;
	const text = script?.text ?? fileText;
	const language = script ? languageNamed("python") : ownLanguage;
	const family = language ? familyOfLanguage(language.id) : familyOfPath(path);
	// A component (a Vue or Svelte file, which has `blockOpening`) is scanned for literals only in its scripts, since
	// the quotes in its markup hold code, as in `@click="save()"`.
	const scripts = () => (language?.blockOpening && language.preprocess?.(text)) || text;
	let found: Literal[] | undefined;
	const literals = () => (found ??= language ? literalsIn(scripts(), language) : []);
	return { path, text, language, family, literals, unparsedPart: script && describeJoinedCells(script.joinedCells) };
}

export function importsIn({ path, text, family = "", literals }: Scanned): Import[] {
	const name = componentNameOf(path);
	// A Vue or Svelte component is its file's default export, as if it had `export { Name as default }`.
	const asDefault: Import[] = name ? [{ kind: "name", module: "", name, as: "default", from: 0, to: 0 }] : [];
	return [...asDefault, ...readImports(text, family, literals())];
}

async function parse(
	{ path, text, language, literals, unparsedPart }: Scanned,
	signal?: AbortSignal,
): Promise<Pick<Facts, "definitions" | "failure">> {
	if (language?.id === "bash") return { definitions: shellDefinitions(text, literals()) };
	if (!language) return { definitions: [] };
	try {
		const outline = await outlineOnce(text, language, signal);
		const extended = withComponent(outline, path);
		const definitions = definitionsOf(extended);
		const wasComponentAdded = extended !== outline;
		const component = wasComponentAdded ? definitions[0] : undefined;
		// A component spans its whole file. `to: 0` empties its offset range, so that no symbol counts as inside it.
		if (component) Object.assign(component, { to: 0, isComponent: true });
		return { definitions, failure: unparsedPart };
	} catch (error) {
		if (error instanceof OutlineError) return { definitions: [], failure: error.message };
		throw error;
	}
}

export async function readFacts(scanned: Scanned, signal?: AbortSignal): Promise<Facts> {
	const parsed = await parse(scanned, signal);
	const lines = countLines(scanned.text);
	return { lines, isGenerated: isGenerated(scanned.path, scanned.text, lines), imports: importsIn(scanned), ...parsed };
}
