// The cells of a Jupyter notebook, with the place of each in its JSON.
import { type JSONPath, type JSONVisitor, visit } from "jsonc-parser";
import type { TextRange } from "../model/source.ts";

/** A string of the JSON. Jupyter stores each line of a cell as one. */
export interface StoredLine extends TextRange {
	value: string;
}

export interface Cell {
	type: string;
	source: StoredLine[];
	/** The plain text of its outputs. */
	outputs: StoredLine[][];
	/** The media types of its other outputs, such as `image/png`. */
	otherOutputs: Set<string>;
}

export interface Notebook {
	cells: Cell[];
	isPython: boolean;
	isDamaged: boolean;
}

const LANGUAGE_PATH = /^metadata\.(?:kernelspec\.language|language_info\.name)$/;

/** The path starts inside the cell: `["source", 0]`, or `["outputs", 0, "data", "image/png"]`. */
function addToCell(cell: Cell, [key, outputIndex, outputKey, mediaType]: JSONPath, line: StoredLine): void {
	if (key === "cell_type") cell.type = line.value;
	else if (key === "source") cell.source.push(line);
	if (key !== "outputs" || typeof outputIndex !== "number") return;
	if (outputKey === "text" || outputKey === "evalue" || mediaType === "text/plain") {
		cell.outputs[outputIndex] ??= [];
		cell.outputs[outputIndex].push(line);
	} else if (outputKey === "data") cell.otherOutputs.add(String(mediaType));
}

export function readCells(text: string): Notebook {
	const notebook: Notebook = { cells: [], isPython: true, isDamaged: false };
	const onLiteralValue: JSONVisitor["onLiteralValue"] = (value, from, length, _line, _column, getPath) => {
		if (typeof value !== "string") return;
		const path = getPath();
		const [first, index, ...rest] = path;
		if (LANGUAGE_PATH.test(path.slice(0, 3).join("."))) notebook.isPython = /python/i.test(value);
		if (first !== "cells" || typeof index !== "number") return;
		notebook.cells[index] ??= { type: "", source: [], outputs: [], otherOutputs: new Set() };
		addToCell(notebook.cells[index], rest, { value, from, to: from + length });
	};
	function onError(): void {
		notebook.isDamaged = true;
	}
	try {
		// A picture's line can be too long for `read` and be left out, so a trailing comma is allowed.
		visit(text.replace(/^\uFEFF/, " "), { onLiteralValue, onError }, { allowTrailingComma: true });
	} catch (error) {
		// JSON that is nested too deeply overflows the stack.
		if (!(error instanceof RangeError)) throw error;
		notebook.isDamaged = true;
	}
	return notebook;
}
