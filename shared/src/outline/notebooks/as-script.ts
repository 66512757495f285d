// A notebook as a Python script in which each line of a cell keeps the number that it has in the JSON.
import { lineFinderFor } from "../model/source.ts";
import { type Cell, type Notebook, readCells } from "./read-cells.ts";

/** IPython's own commands, such as `%time` or `!pip`. The `%` of an expression that continues has a space after it. */
const MAGIC = /^(\s*)(?=%[a-z%]|![\w./])/;
/** A cell that starts with `%%bash` or the like is in another language. After `%%time` it is still Python. */
const CELL_MAGIC = /^%%(?!time|capture|prun)/;

export interface Script {
	text: string;
	/** The code cells, counted from 1, that became a comment because the JSON does not store them line by line. */
	joinedCells: number[];
}

const asComment = (text: string): string => `# ${text.replace(/[\r\n]+/g, " ").trimEnd()}`;

export function scriptOf(json: string, { cells, isPython }: Notebook): Script {
	const lineAt = lineFinderFor(json);
	const lines = json.split("\n").map(() => "");
	const joinedCells: number[] = [];
	const isLineFree = (offset: number) => !lines[lineAt(offset) - 1];
	const isLineByLine = ({ source }: Cell) =>
		new Set(source.map(({ from }) => lineAt(from))).size === source.length &&
		source.every(({ value, from }) => !/[\r\n]/.test(value.trimEnd()) && isLineFree(from));
	cells.forEach((cell, index) => {
		const isCode = isPython && cell.type === "code" && !CELL_MAGIC.test(cell.source[0]?.value ?? "");
		const staysCode = isCode && isLineByLine(cell);
		if (isCode && !staysCode) joinedCells.push(index + 1);
		for (const { value, from } of cell.source)
			lines[lineAt(from) - 1] += staysCode ? value.trimEnd().replace(MAGIC, "$1pass # ") : asComment(value);
	});
	return { text: lines.join("\n"), joinedCells };
}

/** Cells that are not Python become comments, and outputs are left out. */
export const notebookAsScript = (json: string): Script => scriptOf(json, readCells(json));

export const describeJoinedCells = (cells: number[]): string | undefined =>
	cells.length > 0
		? `the code of cell ${cells.slice(0, 5).join(", ")}${cells.length > 5 ? ", …" : ""} is not stored line by line, and was not parsed`
		: undefined;
