// Finds what the name in `file#Name` refers to. Headings and keys are matched more loosely than symbols in code.
import { type Entry, findSymbol, type Outline, qualifiedName } from "@pi-lean/core/outline";

type Found = ReturnType<typeof findSymbol> & { remark?: string };

const MAX_KEY_DEPTH = 8;

/** Strips markup copied from an outline: `## Usage`, `[server]`, `"name"` and `port:` give the bare heading or key. */
const withoutMarkup = (name: string): string => name.trim().replace(/^#+\s+|^\[+(?=.*\]$)|(?<=^\[.*)\]+$|:$|"/g, "");

const isHeading = ({ brief }: Entry): boolean => brief.startsWith("#");

export function lookUpName(outline: Outline, name: string): Found {
	const exact = findSymbol(outline, name);
	const hasHeadingsOrKeys = outline.entries.some(({ kind }) => kind === "section");
	if (!hasHeadingsOrKeys) return exact;
	const wanted = exact.matches.length > 0 ? name : withoutMarkup(name);
	const found = findSymbol(outline, wanted);
	// In TOML, `[a.b]` stands beside `[a]` and not inside it, and yet it belongs to `a`.
	const subTables = outline.entries.filter(
		(entry) => entry.path.length > 1 && qualifiedName(entry).startsWith(`${wanted}.`),
	);
	if (found.matches.length + subTables.length > 0) return { ...found, matches: [...found.matches, ...subTables] };

	// An outline does not list every nested key. So fall back to the nearest enclosing key that it lists without members.
	const keys = wanted.split(".");
	for (let length = Math.min(keys.length - 1, MAX_KEY_DEPTH); length > 0; length--) {
		const outer = keys.slice(0, length).join(".");
		const matches = findSymbol(outline, outer).matches.filter((key) => key.members.length === 0 && !isHeading(key));
		if (matches.length > 0) return { matches, namesakes: [], remark: `all of "${outer}", whose keys are not outlined` };
	}
	return found;
}
