import { withBlankBodies } from "./blank-bodies.ts";
import type { Language, Rule } from "./language.ts";
import { childOfType, childrenOfType, field, tokenOf } from "./nodes.ts";
import { branchStatements, declare, importOf, variable, withBody, wrapperOf } from "./rules.ts";

const FUNCTION_HEAD = String.raw`(?:function [^\s(]+(?: ?\(\))?|[^\s(]+ ?\(\))\s*\{`;
const CLAUSES = ["elif_clause", "else_clause", "compound_statement", "list", "case_item"];

const command: Rule = (node) => {
	const file = /^(source|\.)$/.test(field(node, "name")?.text ?? "") && field(node, "argument");
	return file ? importOf(file.text) : undefined;
};

const declaration: Rule = (node) => {
	const assignments = childrenOfType(node, "variable_assignment");
	const names = [...assignments.map((each) => field(each, "name")), ...childrenOfType(node, "variable_name")];
	return declare("variable", names, { value: field(assignments.at(-1), "value") });
};

/** Variables that a branch assigns are temporary values of the script, so they are not listed. */
const branch: Rule = (node) => ({
	role: "block",
	body: tokenOf(node, "then", "in", "&&", "||"),
	members: branchStatements(node, CLAUSES),
	listedMembers: "definitions",
});

export const bash: Language = {
	id: "bash",
	name: "Bash",
	extensions: [".sh", ".bash"],
	interpreters: /^(ba|da|k|a)?sh$/,
	grammarPackage: "tree-sitter-bash",
	comments: ["comment"],
	decorators: [],
	filler: ["(:", ")"],
	endKeyword: {
		opensBody: new RegExp(String.raw`${FUNCTION_HEAD}(?=[ \t]*\r?\n)`, "y"),
		closer: /\}/y,
		commentMark: "#",
		placeholder: ":",
	},
	rewriteRejectedSyntax: (text) =>
		withBlankBodies(text, new RegExp(String.raw`^([ \t]*)${FUNCTION_HEAD}[ \t]*$`, "gm"), "}", ":"),
	rules: {
		function_definition: withBody("function"),
		variable_assignment: variable,
		declaration_command: declaration,
		command,
		redirected_statement: (node) => wrapperOf(childOfType(node, "function_definition")),
		"if_statement case_statement compound_statement list": branch,
	},
	definitionPattern: /\bfunction \S|\S ?\( ?\)(?=\s*[{(])/g,
	references: {
		names: ["word", "variable_name"],
		self: [],
		localDeclarations: { declaration_command: "*/name", for_statement: "variable" },
		labelNames: { function_definition: "name" },
	},
};
