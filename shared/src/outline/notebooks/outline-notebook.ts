// A notebook's outline: its cells, with the symbols that each defines. This runs in the worker.
import { countLines, cutText } from "../../text/index.ts";
import { buildOutline } from "../build-outline.ts";
import { createEntryMaker } from "../entries/entries-by-offset.ts";
import { allEntries, checkEntryCount, type Entry, type OutlineWithoutText } from "../model/entry.ts";
import { lineStarts } from "../model/source.ts";
import type { LoadedLanguage } from "../parse/grammars.ts";
import { describeJoinedCells, scriptOf } from "./as-script.ts";
import { readCells, type StoredLine } from "./read-cells.ts";

const MAX_LABEL_CHARS = 80;

function firstLineOf(lines: StoredLine[]): string {
	const filled = lines.find(({ value }) => value.trim())?.value ?? "";
	return cutText(filled.trim().split("\n", 1)[0] ?? "", MAX_LABEL_CHARS);
}

const rangeOf = (lines: StoredLine[]) => ({ from: lines[0]?.from ?? 0, to: lines.at(-1)?.to ?? 0 });

export function outlineNotebook(text: string, language: LoadedLanguage, allowedMs: number): OutlineWithoutText {
	const notebook = readCells(text);
	if (notebook.cells.length === 0)
		return { lines: countLines(text), entries: [], doubt: "no cells of a Jupyter notebook were found in it" };
	const script = scriptOf(text, notebook);
	const code = buildOutline(script.text, language, allowedMs);
	const makeEntry = createEntryMaker(text);
	const lineOffsets = [...lineStarts(text), text.length + 1];

	/** The script has the JSON's line numbers but not its offsets. This gives an entry the JSON's, within one cell. */
	function inCell(entry: Entry, cell: Entry): Entry {
		const startLine = Math.max(entry.source.startLine, cell.startLine);
		const endLine = Math.min(entry.endLine, cell.endLine);
		const to = Math.min((lineOffsets[endLine] ?? 1) - 1, cell.source.to);
		const source = { from: lineOffsets[startLine - 1] ?? 0, to: text[to - 1] === "\r" ? to - 1 : to, startLine };
		const members = entry.members.filter((member) => member.startLine <= endLine).map((member) => inCell(member, cell));
		return { ...entry, endLine, source, members };
	}

	const symbols = code.entries.filter(({ path, kind }) => path.length > 0 || kind === "block");
	const entries = notebook.cells.flatMap(({ type, source, outputs, otherOutputs }, index) => {
		if (source.length === 0) return [];
		const name = `cell${index + 1}`;
		const hidden =
			otherOutputs.size > 0 ? ` · output not shown: ${cutText([...otherOutputs].join(", "), MAX_LABEL_CHARS)}` : "";
		const brief = `${name} ${cutText(type, MAX_LABEL_CHARS)}`;
		const label = `${brief}: ${firstLineOf(source)}${hidden}`;
		const cell = makeEntry("section", rangeOf(source), label, { path: [name], brief });
		const defined = symbols.filter(({ startLine }) => cell.startLine <= startLine && startLine <= cell.endLine);
		const printed = outputs.flatMap((lines) =>
			makeEntry("block", rangeOf(lines), `output of ${name}: ${firstLineOf(lines)}`),
		);
		return [{ ...cell, members: defined.map((entry) => inCell(entry, cell)) }, ...printed];
	});
	checkEntryCount(allEntries(entries).length);
	const doubt = notebook.isDamaged ? "its JSON has errors" : (describeJoinedCells(script.joinedCells) ?? code.doubt);
	const inOrder = entries.sort((a, b) => a.source.from - b.source.from);
	return { lines: countLines(text), entries: inOrder, doubt, isNotebook: true };
}
