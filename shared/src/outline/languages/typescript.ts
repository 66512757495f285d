import { blanked } from "../../text/index.ts";
import { javascript } from "./javascript.ts";
import type { Language, Rule } from "./language.ts";
import { field, firstChildOf } from "./nodes.ts";
import { block, blockAround, declare, insideOf, variable, withBody, withMembers, wrapperOf } from "./rules.ts";

const typeAlias: Rule = (node) => {
	const value = field(node, "value");
	const last = value?.type === "intersection_type" ? value.lastNamedChild : value;
	const body = last?.type === "object_type" ? last : undefined;
	return declare("type", [field(node, "name")], body ? insideOf(body) : { value });
};

const ambient: Rule = (node) => {
	const inner = firstChildOf(node);
	return inner?.type === "statement_block" ? blockAround(inner) : wrapperOf(inner);
};

/** `<in out T>` */
const VARIANCE = /\b(?:in[ ]+out|in|out)(?=[ ]+[A-Z_$][\w$]*\s*(?:extends\b|[=,>]))(?<=(?:[<,]|\*\/|\n)[ \t]*[a-z ]+)/g;

/**
 * Rewrites valid syntax that the grammar rejects or misreads. This syntax is so common that waiting for a failed parse
 * would cost more.
 */
function avoidGrammarBugs(text: string): string {
	return (
		text
			.replace(VARIANCE, blanked)
			// export type * from "a"
			.replace(/(?<=\bexport )type(?= \*)/g, blanked)
			// import("a").B<C>
			.replace(/\bimport\((["'])[^"'\n]*\1\)(?=\.)/g, (call) => "_".repeat(call.length))
	);
}

/** The indentation before a call signature, `<T>(a: T): T`, when the member above has no semicolon. It is given one. */
const UNSEPARATED_SIGNATURE =
	/([\w>\])}'"](?<!=>)[ \t]*\r?\n(?:[ \t]*(?:(?:\/\/|\/?\*).*)?\r?\n){0,200}[ \t]*)[ \t](?=<(?:[ \t]*\r?\n|(?:const )?[\w$]+(?:>\(|,| extends | = )))/g;

const rewriteRejectedSyntax = (text: string): string => text.replace(UNSEPARATED_SIGNATURE, "$1;");

export const typescript: Language = {
	...javascript,
	id: "typescript",
	name: "TypeScript",
	extensions: [".ts", ".mts", ".cts"],
	grammarPackage: "tree-sitter-typescript",
	interpreters: /^(deno|tsx|ts-node)$/,
	dialects: {},
	avoidGrammarBugs,
	rewriteRejectedSyntax,
	rules: {
		...javascript.rules,
		"abstract_class_declaration interface_declaration enum_declaration": withMembers("type"),
		type_alias_declaration: typeAlias,
		"internal_module module": withMembers("module"),
		ambient_declaration: ambient,
		"function_signature method_signature abstract_method_signature": withBody("function"),
		"property_signature enum_assignment": variable,
		property_identifier: (node) => declare("variable", [node]),
		"call_signature construct_signature index_signature": block,
	},
};

export const tsx: Language = {
	...typescript,
	id: "tsx",
	name: "TSX",
	extensions: [".tsx"],
	interpreters: undefined,
	// The grammar rejects a bare `&` in JSX, and wherever `&` is an operator `|` is one too.
	rewriteRejectedSyntax: (text) => rewriteRejectedSyntax(text).replaceAll("&", "|"),
};
