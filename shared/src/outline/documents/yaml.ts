import { isMap, isScalar, isSeq, type ParsedNode, parseAllDocuments } from "yaml";
import { plural } from "../../text/index.ts";
import { type ReadSections, type Section, shortValue } from "./format.ts";

const MAX_DEPTH = 3;

/** Where a node's last value ends. The range of a block includes the comments and blank lines after it. */
function endOf(node: ParsedNode, text: string): number {
	let last: ParsedNode = node;
	while ((isMap(last) || isSeq(last)) && !last.flow) {
		const next: ParsedNode | undefined = isMap(last)
			? (last.items.at(-1)?.value ?? last.items.at(-1)?.key)
			: last.items.at(-1);
		if (!next) break;
		last = next;
	}
	let end = last.range[1];
	while (end > 0 && /\s/.test(text[end - 1] ?? "")) end--;
	return end;
}

function describe(node: ParsedNode | null, text: string, hasListedMembers: boolean): string {
	if (!node || hasListedMembers) return "";
	if (isMap(node)) return `{${plural(node.items.length, "key")}}`;
	return isSeq(node) ? `[${plural(node.items.length, "item")}]` : shortValue(text.slice(node.range[0], node.range[1]));
}

function sectionsOf(node: ParsedNode | null, text: string, depth: number): Section[] {
	if (isSeq(node) && depth === 1) {
		return node.items.map((item) => {
			const from = item.range[0];
			const to = endOf(item, text);
			return { names: [], label: `- ${shortValue(text.slice(from, to).split("\n", 1)[0] ?? "")}`, from, to };
		});
	}
	if (!isMap(node) || depth > MAX_DEPTH || (node.flow && depth > 1)) return [];
	return node.items.map(({ key, value }) => {
		const written = text.slice(key.range[0], key.range[1]).replace(/\s+/g, " ").trim();
		const members = sectionsOf(value, text, depth + 1);
		return {
			names: [isScalar(key) && typeof key.value === "string" ? key.value : written],
			label: `${written}:`,
			value: describe(value, text, members.length > 0),
			from: key.range[0],
			to: endOf(value ?? key, text),
			members,
		};
	});
}

export const readSections: ReadSections = (text) => {
	// Checking that keys are unique takes quadratic time.
	const documents = parseAllDocuments(text, { uniqueKeys: false, logLevel: "silent" });
	return documents.flatMap(({ contents, errors: [error] }, index) => {
		if (error) throw new Error(error.message.split("\n", 1)[0]?.replace(/:$/, ""));
		const members = sectionsOf(contents, text, 1);
		if (documents.length === 1 || !contents || members.length === 0) return members;
		return { names: [], label: `document ${index + 1}`, from: contents.range[0], to: endOf(contents, text), members };
	});
};
