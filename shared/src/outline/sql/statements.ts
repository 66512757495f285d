// Splits SQL into statements, as the clients of the usual databases do. The text is `masked`: mask.ts has blanked its
// comments and the insides of its strings, so a keyword or a semicolon in those does not count.
import { escapeRegExp } from "es-toolkit/string";
import { type TextRange, trimmedRange } from "../model/source.ts";
import { matchEnd } from "../prescan/lexer.ts";

const ROUTINES = "FUNCTION|PROC(?:EDURE)?|TRIGGER|EVENT(?! TRIGGER)|PACKAGE|TYPE BODY";
/** Matches the start of a routine, whose body can hold statements of its own. */
const ROUTINE = new RegExp(
	String.raw`\s*(?:CREATE|ALTER)\s(?:(?!\b(?:TABLE|VIEW|INDEX|ON|AS)\b)[^;(]){0,200}?\b(?:${ROUTINES})\s`,
	"iy",
);
/** A line of only `GO` or `/`, which ends a batch in SQL Server and Oracle. */
const SEPARATOR = String.raw`^[ \t]{0,40}(?:GO|/)[ \t]{0,40}\r?$`;
const HAS_SEPARATORS = new RegExp(SEPARATOR, "im");
/** What affects where a statement ends, besides the delimiter. `opens` and `closes` are the ends of a block. */
const BOUNDARIES = [
	`(?<separator>${SEPARATOR})`,
	String.raw`^[ \t]{0,40}DELIMITER[ \t]{1,40}(?<delimiter>\S{1,10})`,
	String.raw`(?<create>^CREATE\b)`,
	String.raw`(?<opens>\bCASE\b|\bBEGIN\b(?!\s{0,40}(?:;|TRAN|WORK\b|DISTRIBUTED\b)))`,
	String.raw`(?<closes>\bEND\b(?!\s{1,40}(?:IF|LOOP|WHILE|REPEAT|FOR)\b)(?:\s{1,40}CASE\b)?)`,
	"(?<bracket>[()])",
];

const boundariesWith = (delimiter: string): RegExp =>
	new RegExp([...BOUNDARIES, escapeRegExp(delimiter)].join("|"), "gim");

/** Each statement, with its delimiter. */
export function sqlStatementsIn(masked: string): TextRange[] {
	const statements: TextRange[] = [];
	const hasSeparators = HAS_SEPARATORS.test(masked);
	const startsRoutine = (offset: number) => matchEnd(ROUTINE, masked, offset) !== -1;
	let delimiter = ";";
	let boundaries = boundariesWith(delimiter);
	let start = 0;
	let openBlocks = 0;
	let openBrackets = 0;
	let isRoutine = startsRoutine(start);
	// In a file with separators, a routine runs up to the next one. In any other file, it ends once no block is open.
	const isInRoutineBody = () => isRoutine && (hasSeparators || openBlocks > 0);
	/** Ends the current statement at `end`, and starts another at `next`. */
	function split(end: number, next = end): void {
		const statement = trimmedRange(masked, start, end);
		if (statement && masked.slice(statement.from, statement.to) !== delimiter) statements.push(statement);
		start = next;
		openBlocks = 0;
		openBrackets = 0;
		isRoutine = startsRoutine(next);
	}
	for (let match = boundaries.exec(masked); match; match = boundaries.exec(masked)) {
		const { index, groups = {} } = match;
		const end = boundaries.lastIndex;
		if (groups.separator) split(index, end);
		else if (groups.delimiter) {
			split(index, end);
			delimiter = groups.delimiter;
			boundaries = boundariesWith(delimiter);
			boundaries.lastIndex = end;
		} else if (groups.create) {
			// The delimiter before a `CREATE` may be missing. A routine's body can create a table, but no routine.
			if (!isInRoutineBody() || startsRoutine(index)) split(index);
		} else if (groups.opens) openBlocks++;
		else if (groups.closes) openBlocks--;
		else if (groups.bracket) openBrackets += groups.bracket === "(" ? 1 : -1;
		else {
			// A semicolon also stands inside statements. A delimiter that the file has chosen never does.
			const isInnerSemicolon = delimiter === ";" && (openBrackets > 0 || isInRoutineBody());
			if (!isInnerSemicolon) split(end);
		}
	}
	split(masked.length);
	return statements;
}
