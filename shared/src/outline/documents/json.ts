import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { countLines, plural } from "../../text/index.ts";
import { type ReadSections, shortValue } from "./format.ts";

function describe({ type, children = [], offset, length }: Node, text: string): string {
	if (type === "object") return `{${plural(children.length, "key")}}`;
	return type === "array" ? `[${plural(children.length, "item")}]` : shortValue(text.slice(offset, offset + length));
}

/** The top-level keys. Comments and trailing commas are allowed, as in tsconfig.json. */
export const readSections: ReadSections = (text) => {
	const errors: ParseError[] = [];
	const root = parseTree(text, errors, { allowTrailingComma: true });
	const [error] = errors;
	if (error)
		throw new Error(`${printParseErrorCode(error.error)} on line ${countLines(text.slice(0, error.offset + 1))}`);
	return (root?.type === "object" ? (root.children ?? []) : []).flatMap(
		({ offset, length, children: [key, value] = [] }) => {
			if (!key || !value) return [];
			const label = `${JSON.stringify(key.value)}:`;
			return { names: [String(key.value)], label, value: describe(value, text), from: offset, to: offset + length };
		},
	);
};
