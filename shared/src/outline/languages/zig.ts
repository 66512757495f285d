import type { Node } from "web-tree-sitter";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { Language, Rule } from "./language.ts";
import { childOfType, field, tokenOf } from "./nodes.ts";
import { declare, importOf, withNames } from "./rules.ts";

const STRING_LINE = /\\\\[^\r\n]*/;
const { lineComment, string, character } = LITERALS;
const lexer = createLexer([lineComment, STRING_LINE, string, character]);

const CONTAINERS = ["struct_declaration", "enum_declaration", "union_declaration", "opaque_declaration"];
/** The grammar wants a member in each container, so an empty one is given the field `_`. */
const EMPTY_CONTAINER = / \{(?<=\b(?:struct|opaque|enum|union)(?:\(\w{1,40}\))? \{)(?=(?:\s|\/\/.*\r?\n){0,2000}\})/g;
const IMPORT = /^@import\("([^"\n]+)"\)(?:\.\w+)*$/;

function insideOfContainer(container: Node) {
	const { children } = container;
	const open = children.findIndex(({ type }) => type === "{");
	return { body: children[open], members: children.slice(open + 1).filter(({ isNamed }) => isNamed) };
}

/** `@"type"` lets any text be a name. */
const withoutQuotes = (name: string): string => name.replace(/^@"(.*)"$/, "$1");

/** An inline type with functions counts as a value, which is cut short in the signature and searched for functions. */
const ifHasFunctions = (type: Node | null): Node | undefined => (type && /\bfn \w/.test(type.text) ? type : undefined);

const variable: Rule = (node) => {
	const name = [childOfType(node, "identifier")];
	const value = tokenOf(node, "=")?.nextNamedSibling;
	if (value && CONTAINERS.includes(value.type)) return declare("type", name, insideOfContainer(value));
	const module = value && IMPORT.exec(value.text)?.[1];
	// A `pub` import is a re-export, and is listed as a declaration.
	if (module && node.firstChild?.type !== "pub") return importOf(module);
	return declare(value?.type === "error_set_declaration" ? "type" : "variable", name, {
		value: ifHasFunctions(field(node, "type")) ?? value,
	});
};

const containerField: Rule = (node) => {
	const name = field(node, "name");
	const type = field(node, "type");
	if (node.text === "_") return { role: "ignored" };
	const value = tokenOf(node, "=")?.nextNamedSibling;
	const details =
		type && CONTAINERS.includes(type.type) ? insideOfContainer(type) : { value: ifHasFunctions(type) ?? value };
	return declare("variable", [name], details);
};

/**
 * The members of the container (struct, enum or union) in `return struct {…}`. If the statement returns no container,
 * or defines a function before it does, the result is the statement itself, provided that it holds a container.
 */
function membersReturnedBy(statement: Node): Node[] {
	const types = statement
		.descendantsOfType("return_expression")
		.flatMap(({ firstNamedChild: value }) => (value && CONTAINERS.includes(value.type) ? value : []));
	const [first] = types;
	if (first && !/\bfn \w/.test(statement.text.slice(0, first.startIndex - statement.startIndex))) {
		const isOutermost = (type: Node) =>
			!types.some((other) => other.startIndex < type.startIndex && type.endIndex <= other.endIndex);
		return types.filter(isOutermost).flatMap((type) => insideOfContainer(type).members);
	}
	return statement.descendantsOfType(CONTAINERS).length > 0 ? [statement] : [];
}

/** A generic type is a function that returns a type, so the returned type's members are listed under the function. */
const func: Rule = (node) => {
	const body = field(node, "body");
	const members = field(node, "type")?.text === "type" ? body?.namedChildren.flatMap(membersReturnedBy) : undefined;
	return declare("function", [field(node, "name")], { body, members });
};

const labelled: Rule = (node) => ({ role: "block", body: childOfType(node, "block") });

export const zig: Language = {
	id: "zig",
	name: "Zig",
	extensions: [".zig"],
	grammarPackage: "@tree-sitter-grammars/tree-sitter-zig",
	comments: ["comment"],
	decorators: [],
	avoidGrammarBugs: (text) => text.replace(EMPTY_CONTAINER, "{_"),
	braces: {
		lexer,
		hasNoBlockComments: true,
		opensBody:
			/\b(?:fn|test|comptime)\b[^\n]*\{$(?<!\b(?:type|struct|enum|union|opaque|error)(?:\(\))? ?\{)|= [^\n]*[\w.\]]\{$/,
	},
	filler: ["comptime{", "}"],
	definitionPattern: /\bfn [\w@]|=(?= (?:extern |packed )?(?:struct|enum|union)\b)/g,
	rules: withNames(withoutQuotes, {
		variable_declaration: variable,
		function_declaration: func,
		container_field: containerField,
		"test_declaration comptime_declaration using_namespace_declaration": labelled,
	}),
	references: {
		names: ["identifier"],
		self: ["self", "Self"],
		implicitSelf: true,
		// In Zig a local cannot shadow a declaration in scope, so only parameters and payloads need to be tracked.
		localDeclarations: { parameter: "name", payload: "*" },
		labelNames: { function_declaration: "name" },
	},
};
