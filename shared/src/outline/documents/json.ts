import { printParseErrorCode, visit } from "jsonc-parser";
import { countLines, plural } from "../../text/index.ts";
import { checkEntryCount } from "../model/entry.ts";
import { type ReadSections, type Section, shortValue } from "./format.ts";

/**
 * The top-level keys. Comments and trailing commas are allowed, as in tsconfig.json. It follows the parser's events
 * and builds no tree, which would take over a hundred times the memory of the text.
 */
export const readSections: ReadSections = (text) => {
	const sections: Section[] = [];
	/** How many brackets are open. The top-level keys stand at depth 1. */
	let depth = 0;
	/** How many keys or items the value of the latest top-level key has so far. */
	let children = 0;
	function onValueEnd(end: number, describe: () => string): void {
		const section = sections.at(-1);
		if (depth === 2) children++;
		if (depth !== 1 || !section) return;
		section.to = end;
		section.value = describe();
	}
	function onClose(offset: number, describe: () => string): void {
		depth--;
		onValueEnd(offset + 1, describe);
	}
	visit(
		text,
		{
			onObjectProperty(key, offset) {
				if (depth !== 1) return;
				children = 0;
				sections.push({ names: [key], label: `${JSON.stringify(key)}:`, from: offset, to: offset });
				checkEntryCount(sections.length);
			},
			onObjectBegin: () => void depth++,
			onArrayBegin: () => void depth++,
			onObjectEnd: (offset) => onClose(offset, () => `{${plural(children, "key")}}`),
			onArrayEnd: (offset) => onClose(offset, () => `[${plural(children, "item")}]`),
			onLiteralValue: (_value, offset, length) =>
				onValueEnd(offset + length, () => shortValue(text.slice(offset, offset + length))),
			onError(code, offset) {
				throw new Error(`${printParseErrorCode(code)} on line ${countLines(text.slice(0, offset + 1))}`);
			},
		},
		{ allowTrailingComma: true },
	);
	return sections;
};
