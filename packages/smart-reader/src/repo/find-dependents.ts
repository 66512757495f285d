// The code in one file that uses some definitions. Plain data in and out.
import { type Entry, findMentions, type LoadedLanguage, type Outline, outlineCode } from "@pi-lean/core/outline";
import { type Definition, importsOf, LINKS, type Link, linkTo, nameOf, namesFor } from "./judge-link.ts";

export interface Dependent {
	/** The symbol or block around the uses. Absent at the top level. */
	entry?: Entry;
	uses: Set<string>;
	lines: number[];
	link: Link;
}

export interface Affected {
	file: string;
	outline: Outline;
	link: Link;
	dependents: Dependent[];
}

const holds = ({ source }: Entry, index: number): boolean => source.from <= index && index < source.to;

/** From the outermost entry to the innermost. */
function around(entries: Entry[], index: number): Entry[] {
	const entry = entries.find((each) => holds(each, index));
	return entry ? [entry, ...around(entry.members, index)] : [];
}

export const surest = (links: Link[]): Link => LINKS.find((link) => links.includes(link)) ?? "same name only";

export function affectedIn(
	file: string,
	text: string,
	language: LoadedLanguage,
	definitions: Definition[],
): Affected | undefined {
	const meanings = new Map<string, { definition: Definition; link: Link }[]>();
	const outline = outlineCode(text, language);
	const imports = importsOf(outline);
	for (const definition of definitions) {
		const meaning = { definition, link: linkTo(definition, file, outline, imports) };
		for (const name of namesFor(definition, file, imports))
			meanings.set(name, [...(meanings.get(name) ?? []), meaning]);
	}
	if (meanings.size === 0) return undefined;
	const mentions = findMentions(text, language, [...meanings.keys()]);
	const found = new Map<Entry | undefined, Dependent>();
	const declared = new Set<Entry>();
	let importLine: { name: string; line: number; link: Link } | undefined;
	for (const { name, index, line } of mentions) {
		const entries = around(outline.entries, index);
		const meant = meanings.get(name) ?? [];
		const link = surest(meant.map((each) => each.link));
		const [first] = meant;
		const entry = entries.findLast(({ kind, path }) => path.length > 0 || kind === "block");
		if (entries.at(-1)?.kind === "imports") importLine ??= { name, line, link };
		if (!first || entries.at(-1)?.kind === "imports") continue;
		// The definition's own text does not depend on it, and nor does the name in a namesake's declaration.
		const isOwn = meant.some(
			({ definition }) =>
				definition.file === file && entries.some(({ path }) => path.join() === definition.path.join()),
		);
		if (isOwn || (entry?.path.at(-1) === name && !declared.has(entry) && declared.add(entry))) continue;
		const dependent = found.get(entry) ?? { entry, uses: new Set(), lines: [], link };
		found.set(entry, { ...dependent, lines: [...dependent.lines, line], link: surest([link, dependent.link]) });
		dependent.uses.add(nameOf(first.definition));
	}
	// A file that only imports it, or exports it again, still breaks with it.
	if (found.size === 0 && importLine)
		found.set(undefined, { uses: new Set([importLine.name]), lines: [importLine.line], link: importLine.link });
	const dependents = [...found.values()];
	return dependents.length > 0
		? { file, outline, link: surest(dependents.map(({ link }) => link)), dependents }
		: undefined;
}
