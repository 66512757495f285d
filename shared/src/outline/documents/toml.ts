import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import { plural } from "../../text/index.ts";
import { type ReadSections, type Section, shortValue } from "./format.ts";

const namesOf = ({ keys }: AST.TOMLKey): string[] =>
	keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value));

function sectionOf(node: AST.TOMLKeyValue | AST.TOMLTable, text: string): Section {
	const [from, to] = node.range;
	const key = text.slice(...node.key.range);
	const named = { names: namesOf(node.key), from, to };
	if (node.type === "TOMLTable") {
		const members = node.body.map((member) => sectionOf(member, text));
		return { ...named, label: node.kind === "array" ? `[[${key}]]` : `[${key}]`, members };
	}
	const { value } = node;
	const shown =
		value.type === "TOMLArray" ? `[${plural(value.elements.length, "item")}]` : shortValue(text.slice(...value.range));
	return { ...named, label: key, value: `= ${shown}` };
}

export const readSections: ReadSections = (text) => {
	try {
		return parseTOML(text, { tomlVersion: "1.1" }).body[0].body.map((node) => sectionOf(node, text));
	} catch (error) {
		throw error instanceof ParseError ? new Error(`${error.message} on line ${error.lineNumber}`) : error;
	}
};
