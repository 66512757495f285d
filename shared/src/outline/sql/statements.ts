// Splits masked SQL into statements, as the clients of the usual databases do.
import { type RangeWithDoc, trimmedRange } from "../entries/entries-by-offset.ts";

const ROUTINES = "FUNCTION|PROC(?:EDURE)?|TRIGGER|EVENT(?! TRIGGER)|PACKAGE|TYPE BODY";
/** Matches the start of a routine, whose body can hold statements of its own. */
const ROUTINE = new RegExp(
	String.raw`\s*(?:CREATE|ALTER)\s(?:(?!\b(?:TABLE|VIEW|INDEX|ON|AS)\b)[^;(]){0,200}?\b(?:${ROUTINES})\s`,
	"iy",
);
/** A line that ends a batch in SQL Server and Oracle. */
const SEPARATOR = String.raw`^[ \t]{0,40}(?:GO|/)[ \t]{0,40}\r?$`;
const HAS_SEPARATORS = new RegExp(SEPARATOR, "im");
const MARKS = [
	`(?<separator>${SEPARATOR})`,
	String.raw`^[ \t]{0,40}DELIMITER[ \t]{1,40}(?<delimiter>\S{1,10})`,
	String.raw`(?<create>^CREATE\b)`,
	String.raw`(?<opens>\bCASE\b|\bBEGIN\b(?!\s{0,40}(?:;|TRAN|WORK\b|DISTRIBUTED\b)))`,
	String.raw`(?<closes>\bEND\b(?!\s{1,40}(?:IF|LOOP|WHILE|REPEAT|FOR)\b)(?:\s{1,40}CASE\b)?)`,
	"(?<bracket>[()])",
];

const marksWith = (delimiter: string): RegExp =>
	new RegExp([...MARKS, delimiter.replace(/[^\w]/g, "\\$&")].join("|"), "gim");

/**
 * Each statement with its delimiter. A `CREATE` at the start of a line begins a statement even if the delimiter before
 * it is missing.
 */
export function sqlStatementsIn(masked: string): RangeWithDoc[] {
	const statements: RangeWithDoc[] = [];
	const hasSeparators = HAS_SEPARATORS.test(masked);
	let marks = marksWith(";");
	let delimiter = ";";
	let start = 0;
	let blocks = 0;
	let brackets = 0;
	let isRoutine = false;
	function startsRoutine(offset: number): boolean {
		ROUTINE.lastIndex = offset;
		return ROUTINE.test(masked);
	}
	function split(end: number, next = end): void {
		const statement = trimmedRange(masked, start, end);
		if (statement && masked.slice(statement.from, statement.to) !== delimiter) statements.push(statement);
		start = next;
		blocks = 0;
		brackets = 0;
		isRoutine = startsRoutine(next);
	}
	split(0);
	for (let match = marks.exec(masked); match; match = marks.exec(masked)) {
		const { index, groups = {} } = match;
		const end = marks.lastIndex;
		if (groups.separator) split(index, end);
		else if (groups.delimiter) {
			split(index, end);
			delimiter = groups.delimiter;
			marks = marksWith(delimiter);
			marks.lastIndex = end;
		} else if (groups.create) {
			if (!isRoutine || startsRoutine(index) || (blocks <= 0 && !hasSeparators)) split(index);
		} else if (groups.opens) blocks++;
		else if (groups.closes) blocks--;
		else if (groups.bracket) brackets += groups.bracket === "(" ? 1 : -1;
		else if (delimiter !== ";" || (brackets <= 0 && !(isRoutine && (hasSeparators || blocks > 0)))) split(end);
	}
	split(masked.length);
	return statements;
}
