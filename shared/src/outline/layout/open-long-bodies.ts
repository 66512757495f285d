// Adds detail to the entries of long bodies. Their inner functions ("locals") are listed. In a very long body, so are
// long statements and groups of short ones ("parts"), so that a reader can ask for the lines of just one.

import { countLeading } from "../../text/index.ts";
import type { Language } from "../languages/language.ts";
import { type Entry, lineCount } from "../model/entry.ts";
import { groupAdjacent, lastOf, type NonEmpty } from "../model/group-adjacent.ts";
import type { Source } from "../model/source.ts";
import { linesOutsideLiterals } from "./lines-outside-literals.ts";
import {
	entryOfStatements,
	indentedBlocks,
	lineCountOf,
	type StatementLines,
	splitStatements,
} from "./split-statements.ts";

/** The locals of a shorter body are listed too if that body is over half of its file. */
const MIN_LINES_TO_LIST_LOCALS = 100;
/** Blank lines, comments and docstrings do not count. */
const MIN_LINES_TO_LIST_PARTS = 150;
/** A statement of this many lines is a part by itself. Shorter ones form groups of up to `MAX_GROUP_LINES`. */
const MIN_PART_LINES = 25;
const MAX_GROUP_LINES = 50;
const MAX_DEPTH = 5;

/** The start of a function or of a lambda in JavaScript. */
const FUNCTION_ARGUMENT = /^(?:async )?(?:function\b|\(.*=>)/;

/** The locals that have a line between `first` and `last`. The locals must be in order, and must not overlap. */
const localsBetween = (locals: Entry[], first: number, last: number): Entry[] =>
	locals.slice(
		countLeading(locals, ({ endLine }) => endLine < first),
		countLeading(locals, ({ startLine }) => startLine <= last),
	);

/** Joins short statements into groups. A statement that is long, or holds a named function, is a group by itself. */
function groupsOf(statements: StatementLines[], locals: Entry[]): NonEmpty<StatementLines>[] {
	const standsAlone = (statement: StatementLines) =>
		lineCountOf(statement) >= MIN_PART_LINES ||
		localsBetween(locals, statement[0].number, lastOf(statement).number).length > 0;
	return groupAdjacent(
		statements,
		([first], next) =>
			!standsAlone(first) && !standsAlone(next) && lastOf(next).number - first[0].number < MAX_GROUP_LINES,
	);
}

/** A statement's `locals`, with entries for its long parts. A local inside a part becomes a member of that part. */
function withParts(text: string, statement: StatementLines, locals: Entry[], depth: number): Entry[] {
	// `linesOutsideLiterals` gives a line inside a string an infinite indent.
	const linesOutsideStrings = statement.filter(({ indent }) => Number.isFinite(indent));
	if (linesOutsideStrings.length < MIN_LINES_TO_LIST_PARTS || depth > MAX_DEPTH) return locals;
	// A shorter indented block is likely to be a list of parameters, and not a body.
	const bodies = indentedBlocks(statement).filter((block) => lineCountOf(block) >= MAX_GROUP_LINES);
	const movedIntoParts = new Set<Entry>();
	const groups = bodies.flatMap((body) => groupsOf(splitStatements(body), locals));
	const parts = groups.flatMap((group): Entry[] => {
		const part = entryOfStatements(text, group);
		const inside = localsBetween(locals, part.startLine, part.endLine);
		const enclosesLocals = inside.every(
			({ startLine, endLine }) => startLine > part.startLine && endLine <= part.endLine,
		);
		// A part that holds functions is listed only if it is very long, since the functions already describe it.
		if (!enclosesLocals || lineCount(part) < (inside.length > 0 ? MIN_LINES_TO_LIST_LOCALS : MIN_PART_LINES)) return [];
		for (const local of inside) movedIntoParts.add(local);
		const members = withParts(text, group[0], inside, depth + 1);
		// In `call(\n() => {…})` the function would only repeat its statement, so the function's own parts replace it.
		if (FUNCTION_ARGUMENT.test(group[0][0].code) && part.startLine === statement[0].number + 1) return members;
		return [{ ...part, members, isLocal: true, showsLocals: true }];
	});
	return [...locals.filter((local) => !movedIntoParts.has(local)), ...parts].sort((a, b) => a.startLine - b.startLine);
}

const KINDS_WITH_BODY: Entry["kind"][] = ["function", "block", "code"];
/** Such an entry may hold code, as a SwiftUI view's `body` does, or data, such as a table. */
const KINDS_WITH_VALUE: Entry["kind"][] = ["variable", "type"];
/** A line that has a comma at one end, or starts with a bar, a plus or a literal. */
const LIST_ITEM = /,$|^,|^[|+"'\d]/;
const MAX_ITEM_SHARE = 0.3;

/** Data gets no parts, since its first line shows what the rest is like. */
const isData = (statement: StatementLines): boolean =>
	statement.filter(({ code }) => LIST_ITEM.test(code)).length > statement.length * MAX_ITEM_SHARE;

export function openLongBodies(entries: Entry[], source: Source, language: Language): void {
	const { text, lineAt } = source;
	for (const entry of entries) {
		const lines = lineCount(entry);
		if (entry.members.length > 0) {
			openLongBodies(entry.members, source, language);
			// The methods of a class or an object inside a body are always listed.
			const isLocalOwner = entry.isLocal && entry.kind !== "function";
			const isLong = lines >= MIN_LINES_TO_LIST_LOCALS || lines > lineAt(text.length) / 2;
			if ((isLong || isLocalOwner) && entry.members.some(({ isLocal }) => isLocal)) entry.showsLocals = true;
		}
		const hasBody = KINDS_WITH_BODY.includes(entry.kind);
		if (lines < MIN_LINES_TO_LIST_PARTS || !(hasBody || KINDS_WITH_VALUE.includes(entry.kind))) continue;
		if (!entry.members.every(({ isLocal }) => isLocal)) continue;
		// By indentation each decorator is a statement, so one entry can hold several statements.
		for (const statement of splitStatements(linesOutsideLiterals(text, entry.source, language)))
			if (hasBody || !isData(statement)) entry.members = withParts(text, statement, entry.members, 1);
		if (entry.members.length > 0) entry.showsLocals = true;
	}
}
