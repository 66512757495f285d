// A very long body is never left as one entry. Its long statements are listed, so that a reader can ask for one of them.
import type { Language } from "../languages/language.ts";
import { type Entry, lineCount, MIN_OPENED_LINES } from "../model/entry.ts";
import { entryOfStatements } from "./entry-of-lines.ts";
import { linesOutsideLiterals } from "./lines-outside-literals.ts";
import { heightOf, indentedStretches, type LaidOutStatement, lastLineOf, splitStatements } from "./split-statements.ts";

/** With this many lines of code, a body has its parts listed. Blank lines, comments and docstrings do not count. */
const MIN_DIVIDED_LINES = 130;
/** A shorter statement is no part by itself. It joins its neighbours, up to `MAX_RUN_LINES`. */
const MIN_PART_LINES = 25;
const MAX_RUN_LINES = 50;
const MAX_DEPTH = 5;

type Run = [LaidOutStatement, ...LaidOutStatement[]];

const localsIn = (locals: Entry[], first: number, last: number): Entry[] =>
	locals.filter(({ startLine, endLine }) => startLine <= last && endLine >= first);

/** A statement that is long, or holds a named function, is a run of its own. */
function runsOf(statements: LaidOutStatement[], locals: Entry[]): Run[] {
	const runs: Run[] = [];
	let open: Run | undefined;
	for (const statement of statements) {
		const [first, last] = [statement[0].number, lastLineOf(statement).number];
		const standsAlone = heightOf(statement) >= MIN_PART_LINES || localsIn(locals, first, last).length > 0;
		if (open && !standsAlone && last - open[0][0].number < MAX_RUN_LINES) open.push(statement);
		else {
			const run: Run = [statement];
			runs.push(run);
			open = standsAlone ? undefined : run;
		}
	}
	return runs;
}

/** The `locals` of a statement, with entries for its long parts. A part takes in the locals that stand in it. */
function withParts(text: string, statement: LaidOutStatement, locals: Entry[], depth: number): Entry[] {
	if (statement.filter(({ indent }) => Number.isFinite(indent)).length < MIN_DIVIDED_LINES || depth > MAX_DEPTH)
		return locals;
	// A shorter stretch is a list of parameters, and no body.
	const bodies = indentedStretches(statement).filter((stretch) => heightOf(stretch) >= MAX_RUN_LINES);
	const taken = new Set<Entry>();
	const parts = bodies.flatMap((body) =>
		runsOf(splitStatements(body), locals).flatMap((run): Entry[] => {
			const part = entryOfStatements(text, run);
			const inside = localsIn(locals, part.startLine, part.endLine);
			const isAround = inside.every(({ startLine, endLine }) => startLine > part.startLine && endLine <= part.endLine);
			// What a short part holds would not be listed.
			if (!isAround || lineCount(part) < (inside.length > 0 ? MIN_OPENED_LINES : MIN_PART_LINES)) return [];
			for (const local of inside) taken.add(local);
			return [{ ...part, members: withParts(text, run[0], inside, depth + 1), isLocal: true }];
		}),
	);
	return [...locals.filter((local) => !taken.has(local)), ...parts].sort((a, b) => a.startLine - b.startLine);
}

/** Data is left closed, since its first line tells what the rest is like. */
const hasBody = ({ kind, members }: Entry): boolean =>
	(kind === "function" || kind === "block" || kind === "code") && members.every(({ isLocal }) => isLocal);

export function openLongBodies(entries: Entry[], text: string, language: Language): void {
	for (const entry of entries) {
		if (lineCount(entry) < MIN_DIVIDED_LINES) continue;
		openLongBodies(entry.members, text, language);
		if (!hasBody(entry)) continue;
		// Its decorators are statements of their own here.
		for (const statement of splitStatements(linesOutsideLiterals(text, entry.source, language)))
			entry.members = withParts(text, statement, entry.members, 1);
	}
}
