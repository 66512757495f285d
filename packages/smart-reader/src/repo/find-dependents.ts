// The code in one file that uses some definitions.
import { type Entry, findMentions, type Language, type Outline, outlineSource } from "@pi-lean/core/outline";
import { type Definition, importsOf, judgeLink, LINKS, type Link, localNamesOf, nameOf } from "./judge-link.ts";

/** One symbol or block that uses a definition. */
export interface Dependent {
	/** The symbol or block around the uses. Absent at the top level. */
	entry?: Entry;
	/** The names of the definitions that it uses. */
	uses: Set<string>;
	lines: number[];
	link: Link;
}

export interface AffectedFile {
	file: string;
	outline: Outline;
	link: Link;
	dependents: Dependent[];
}

/** The first entry that contains an offset. It searches by halves, as a file can have thousands of entries and uses. */
function entryAt(entries: Entry[], index: number): Entry | undefined {
	let [low, high] = [0, entries.length];
	while (low < high) {
		const middle = (low + high) >> 1;
		if ((entries[middle]?.source.to ?? 0) <= index) low = middle + 1;
		else high = middle;
	}
	const entry = entries[low];
	return entry && entry.source.from <= index ? entry : undefined;
}

/** The entries that contain an offset, from the outermost to the innermost. */
function entriesAround(entries: Entry[], index: number): Entry[] {
	const entry = entryAt(entries, index);
	return entry ? [entry, ...entriesAround(entry.members, index)] : [];
}

export const surestLink = (links: Link[]): Link => LINKS.find((link) => links.includes(link)) ?? "same name only";

/** What in this file uses any of the definitions. Nothing if the names stand only in comments or strings. */
export async function findDependentsIn(
	file: string,
	text: string,
	language: Language,
	definitions: Definition[],
	signal?: AbortSignal,
): Promise<AffectedFile | undefined> {
	const definitionsByName = new Map<string, { definition: Definition; link: Link }[]>();
	const outline = await outlineSource(text, language, signal);
	const imports = importsOf(outline);
	for (const definition of definitions) {
		const meaning = { definition, link: judgeLink(definition, file, outline, imports) };
		for (const name of localNamesOf(definition, file, imports))
			definitionsByName.set(name, [...(definitionsByName.get(name) ?? []), meaning]);
	}
	if (definitionsByName.size === 0) return undefined;
	const mentions = await findMentions(text, language, [...definitionsByName.keys()], signal);
	const found = new Map<Entry | undefined, Dependent>();
	const declared = new Set<Entry>();
	let importLine: { name: string; line: number; link: Link } | undefined;
	for (const { name, index, line } of mentions) {
		const entries = entriesAround(outline.entries, index);
		const candidates = definitionsByName.get(name) ?? [];
		const link = surestLink(candidates.map((each) => each.link));
		const [first] = candidates;
		const entry = entries.findLast(({ kind, path }) => path.length > 0 || kind === "block");
		if (entries.at(-1)?.kind === "imports") importLine ??= { name, line, link };
		if (!first || entries.at(-1)?.kind === "imports") continue;
		// The definition's own text does not depend on it, and nor does the name in a namesake's declaration.
		const isInsideDefinition = candidates.some(
			({ definition }) =>
				definition.file === file && entries.some(({ path }) => path.join() === definition.path.join()),
		);
		if (isInsideDefinition || (entry?.path.at(-1) === name && !declared.has(entry) && declared.add(entry))) continue;
		const dependent = found.get(entry) ?? { entry, uses: new Set(), lines: [], link };
		found.set(entry, dependent);
		dependent.lines.push(line);
		dependent.link = surestLink([link, dependent.link]);
		dependent.uses.add(nameOf(first.definition));
	}
	// A file that only imports it, or exports it again, still breaks with it.
	if (found.size === 0 && importLine)
		found.set(undefined, { uses: new Set([importLine.name]), lines: [importLine.line], link: importLine.link });
	const dependents = [...found.values()];
	return dependents.length > 0
		? { file, outline, link: surestLink(dependents.map(({ link }) => link)), dependents }
		: undefined;
}
