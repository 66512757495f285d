// Finds the places between definitions, where a text that is too long may be cut without splitting one.
import { type Entry, listedMembers } from "@pi-lean/core/outline";

/**
 * The definition that a cut after `line` would split. A cut between the members of a class, or between the subsections
 * of a heading, splits none.
 */
export function definitionSplitAfter(entries: readonly Entry[], line: number): Entry | undefined {
	const around = entries.find(({ source, endLine }) => source.startLine <= line && line < endLine);
	if (!around) return undefined;
	const members = listedMembers(around);
	const [firstMember] = members;
	if (!firstMember || line < firstMember.source.startLine) return around;
	const split = definitionSplitAfter(members, line);
	// Without its first member, the opening of a class is of little use.
	return split === firstMember && around.kind !== "section" ? around : split;
}

/** The first line, from `line` on, after which the text can be cut without splitting a definition. */
export function nextBound(entries: readonly Entry[], line: number, lastLine: number): number {
	let bound = line;
	while (bound < lastLine && definitionSplitAfter(entries, bound)) bound++;
	return bound;
}
