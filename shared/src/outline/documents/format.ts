import { cutText, cutToOneLine, plural } from "../../text/index.ts";
import { checkEntryCount, createEntry, type Entry } from "../model/entry.ts";
import { lineFinderFor } from "../model/source.ts";

const MAX_KEY_CHARS = 200;
const MAX_VALUE_CHARS = 60;
/** An outline is rendered once for each of its levels, so a nested outline may have fewer entries than a flat one. */
const MAX_NESTED_ENTRIES = 25_000;

/** A heading's section or a key's value, by offsets into the document's text. */
export interface Section {
	/** The section's path below its parent: `["a", "b"]` for TOML's `[a.b]`. Empty if the section has no name. */
	names: string[];
	/** A name that finds the section without its parents' names: a Markdown heading's anchor. */
	alias?: string;
	label: string;
	/** Shown after the label in a full outline: a short value, or a count such as `[3 items]`. */
	value?: string;
	from: number;
	to: number;
	members?: Section[];
}

/** Reads one format with a real parser. Throws if the text is not in that format. */
export type ReadSections = (text: string) => Section[];

export const shortValue = (value: string): string => cutToOneLine(value, MAX_VALUE_CHARS);

/** How many levels can be listed without too many entries. Throws if not even the first can. */
function levelsThatFit(sections: Section[]): number {
	checkEntryCount(sections.length);
	let levels = 0;
	let count = 0;
	for (let level = sections; level.length > 0; level = level.flatMap(({ members = [] }) => members)) {
		count += level.length;
		if (levels > 0 && count > MAX_NESTED_ENTRIES) break;
		levels++;
	}
	return levels;
}

/** Keeps the first `levels` levels. A section whose members are left out says how many it has. */
const downTo = (levels: number, sections: Section[]): Section[] =>
	sections.map(({ members = [], ...section }) => {
		if (levels > 1) return { ...section, members: downTo(levels - 1, members) };
		return members.length > 0 ? { ...section, value: `(${plural(members.length, "member")})` } : section;
	});

export function entriesOf(sections: Section[], text: string): Entry[] {
	const lineAt = lineFinderFor(text);
	const toEntry = ({ names, alias, label, value, from, to, members = [] }: Section, owner: string[]): Entry => {
		const path = [...owner, ...names];
		const brief = cutText(label, MAX_KEY_CHARS);
		const startLine = lineAt(from);
		// An empty key or item has a place but no text.
		const source = { from, to: Math.max(from, to), startLine };
		const span = { startLine, endLine: lineAt(Math.max(from, to - 1)), source };
		return createEntry(names.length > 0 ? "section" : "block", span, value ? `${brief} ${value}` : brief, {
			path: names.length > 0 ? path : [],
			aliases: alias ? [[alias]] : [],
			brief,
			members: members.map((member) => toEntry(member, path)),
		});
	};
	return downTo(levelsThatFit(sections), sections).map((section) => toEntry(section, []));
}
