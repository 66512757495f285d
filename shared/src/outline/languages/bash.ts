import { withBlankBodies } from "./blank-bodies.ts";
import { branchStatements, declare, field, importOf, type Language, type Rule, variable } from "./language.ts";

const FUNCTION_HEAD = String.raw`(?:function [^\s(]+(?: ?\(\))?|[^\s(]+ ?\(\))\s*\{`;
const CLAUSES = ["elif_clause", "else_clause", "compound_statement", "list", "case_item"];

const command: Rule = (node) => {
	const file = /^(source|\.)$/.test(field(node, "name")?.text ?? "") && field(node, "argument");
	return file ? importOf(file.text) : undefined;
};

const declaration: Rule = (node) => {
	const assignments = node.namedChildren.filter(({ type }) => type === "variable_assignment");
	const names = [
		...assignments.map((each) => field(each, "name")),
		...node.namedChildren.filter(({ type }) => type === "variable_name"),
	];
	return declare("variable", names, { value: field(assignments.at(-1) ?? node, "value") });
};

/** Variables that a branch assigns are a script's working state, so they are not listed. */
const branch: Rule = (node) => ({
	role: "block",
	body: node.children.find(({ type }) => type === "then" || type === "in" || type === "&&" || type === "||"),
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
		function_definition: (node) => declare("function", [field(node, "name")], { body: field(node, "body") }),
		variable_assignment: variable,
		declaration_command: declaration,
		command,
		redirected_statement(node) {
			const inner = field(node, "body");
			return inner?.type === "function_definition" ? { role: "wrapper", inner } : undefined;
		},
		if_statement: branch,
		case_statement: branch,
		compound_statement: branch,
		list: branch,
	},
	definitionPattern: /\bfunction \S|\S ?\( ?\)(?=\s*[{(])/g,
	references: {
		names: ["word", "variable_name"],
		memberNames: [],
		self: [],
		localDeclarations: { declaration_command: "*/name", for_statement: "variable" },
		labelNames: { function_definition: "name" },
	},
};
