// Summarises a file's text by its largest definitions, such as "12-35 rate_for, 37-60 line_tax".
import { formatSpan } from "@pi-lean/core/outline";
import { printable } from "@pi-lean/core/text";
import { findDefinitions } from "./find-definitions.ts";
import { linesOf } from "./quote.ts";

const LISTED_DEFINITIONS = 8;
/** As `cat -n` and `nl` number a line. */
const NUMBERED = /^ *(\d+)(?:[\t|]|$)/;
/** A line of one of our outlines, such as `  12-35 def rate_for(region)`. */
const OUTLINED = /^( *)(\d+)(?:-(\d+))? (.*)/;

interface Listed {
	name: string;
	first?: number;
	last?: number;
	size: number;
}

function listOf(definitions: Listed[]): string | undefined {
	const largest = new Set(definitions.toSorted((a, b) => b.size - a.size).slice(0, LISTED_DEFINITIONS));
	const items = definitions
		.filter((each) => largest.has(each))
		.map(({ name, first, last }) => (first && last ? `${formatSpan(first, last)} ${name}` : name));
	const more = definitions.length > largest.size ? ` +${definitions.length - largest.size} more` : "";
	return items.length > 0 ? printable(items.join(", ")) + more : undefined;
}

/** Lists a text's main definitions. They have line spans only if `firstLine` is given or the lines are numbered. */
export function summariseText(text: string, isProse: boolean, firstLine?: number): string | undefined {
	const lines = linesOf(text);
	const isNumbered = lines.filter((line) => NUMBERED.test(line)).length > lines.length / 2;
	const numberOf = (index: number) =>
		isNumbered ? Number(NUMBERED.exec(lines[index] ?? "")?.[1]) : firstLine && firstLine + index;
	const plain = isNumbered ? lines.map((line) => line.replace(NUMBERED, "")).join("\n") : text;
	return listOf(
		findDefinitions(plain, isProse).map(({ name, first, last }) => ({
			name,
			first: numberOf(first),
			last: numberOf(last),
			size: last - first,
		})),
	);
}

export function summariseOutline(outline: string): string | undefined {
	const definitions = linesOf(outline).flatMap((line) => {
		const [, , first, last = first, signature = ""] = OUTLINED.exec(line) ?? [];
		// An outline drops the brace that `findDefinitions` needs to recognise some definitions.
		const [definition] = findDefinitions(`${signature} {`);
		return definition
			? { name: definition.name, first: Number(first), last: Number(last), size: Number(last) - Number(first) }
			: [];
	});
	return listOf(definitions);
}
