// The macros, tests and snapshots that dbt writes as Jinja blocks.
import type { TextRange } from "../model/source.ts";

const KINDS = "macro|test|snapshot|materialization";
const TAG = new RegExp(
	String.raw`\{%[-+]?\s{0,40}(?:(?:${KINDS})\s{1,40}(?<name>\w{1,200})|end(?:${KINDS})\s{0,40}[-+]?%\})`,
	"g",
);

/** In masked SQL. A block that is never closed ends where the next one starts. */
export function jinjaBlocksIn(masked: string): (TextRange & { name: string })[] {
	const tags = [...masked.matchAll(TAG)];
	return tags.flatMap(({ index: from, groups }, position) => {
		if (!groups?.name) return [];
		const next = tags[position + 1];
		const end = next ? next.index + (next.groups?.name ? 0 : next[0].length) : masked.length;
		return { name: groups.name, from, to: from + masked.slice(from, end).trimEnd().length };
	});
}
