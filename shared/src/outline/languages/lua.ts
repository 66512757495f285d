import type { Node } from "web-tree-sitter";
import type { Declaration, Language, Role, Rule } from "./language.ts";
import { childOfType, field, type MaybeNode, tokenOf } from "./nodes.ts";
import { branchBlock, branchStatements, ignored, importOf, insideOf, unquote } from "./rules.ts";

const CLAUSES = ["elseif_statement", "else_statement"];
const REQUIRE = /^require\s*\(?\s*["']([^"'\n]+)["']\s*\)?(?:\.\w+)*$/;
const TEST_SUITE = /^(describe|context|insulate|expose)$/;

type ValueDetails = Pick<Declaration, "kind" | "body" | "value" | "members">;

/** Where a function's signature stops: after its parameters, since an empty function has no body. */
const bodyOf = (func: Node): Node | null => field(func, "parameters")?.nextSibling ?? null;

const holdsFunction = (table: Node): boolean => table.text.includes("function");

function describeValue(value: MaybeNode): ValueDetails {
	if (value?.type === "function_definition") return { kind: "function", body: bodyOf(value) };
	// The functions in the table of `setmetatable({…}, …)` or `class("A", {…})` are members too.
	const tables = value?.type === "function_call" ? (field(value, "arguments")?.namedChildren ?? []) : [value];
	const withFunctions = tables.filter((each) => each?.type === "table_constructor" && holdsFunction(each));
	const members = withFunctions.flatMap((table) => table?.namedChildren ?? []);
	return { kind: "variable", value, members: members.length > 0 ? members : undefined };
}

/** `a.b:c` and `a.b["c"]` become `["a", "b", "c"]`. Only names after a call count, so `f().a` becomes `["a"]`. */
function chainOf(target: Node): string[] {
	const plain = target.text.replace(/\[["']([^"'\n]+)["']\]/g, ".$1");
	return plain
		.replace(/^.*[\])\s][.:]?/s, "")
		.split(/[.:]/)
		.filter(Boolean);
}

function binding(targets: Node[], details: ValueDetails): Role | undefined {
	const chains = targets.map(chainOf);
	const [first] = targets;
	const [chain = []] = chains;
	if (!first || chain.length === 0) return undefined;
	const names = chains.flatMap((each) => each.slice(-1));
	return { role: "declaration", names, nameEnd: first.endIndex, owner: chain.slice(0, -1), ...details };
}

const assignment: Rule = (node) => {
	const targets = childOfType(node, "variable_list")?.childrenForFieldName("name") ?? [];
	const values = childOfType(node, "expression_list");
	const value = targets.length === 1 ? values?.firstNamedChild : values;
	const mayBeRequire = value?.type === "function_call" || value?.type === "dot_index_expression";
	const module = mayBeRequire && REQUIRE.exec(value.text)?.[1];
	return module ? importOf(module) : binding(targets, describeValue(value));
};

/** Of a table, only the fields that hold code are listed. */
const tableField: Rule = (node) => {
	const name = field(node, "name");
	const details = describeValue(field(node, "value"));
	if (details.kind === "variable" && !details.members) return { role: "ignored" };
	if (name) return { role: "declaration", names: [unquote(name.text)], nameEnd: name.endIndex, ...details };
	return details.members ? { role: "block", members: details.members } : { role: "ignored" };
};

/** `describe("x", function() … end)`, `setup({…})`. */
const call: Rule = (node) => {
	const module = REQUIRE.exec(node.text)?.[1];
	if (module) return importOf(module);
	const args = field(node, "arguments")?.namedChildren ?? [];
	const callback = args.findLast(({ type }) => type === "function_definition");
	if (callback && args[0]?.type === "string") {
		const isSuite = TEST_SUITE.test(field(node, "name")?.text ?? "");
		const members = isSuite ? field(callback, "body")?.namedChildren : undefined;
		return { role: "block", body: bodyOf(callback), members, listedMembers: "blocks" };
	}
	const { members } = describeValue(node);
	return members && { role: "block", body: childOfType(field(node, "arguments"), "table_constructor"), members };
};

/** A module's `return` statement holds its exports. */
const returned: Rule = (node) => {
	const value = node.firstNamedChild?.firstNamedChild;
	const { kind, members } = describeValue(value);
	if (members) return { role: "block", body: value, suffix: " {…}", members };
	if (!value || kind !== "function") return undefined;
	return { role: "block", ...insideOf(field(value, "body")), listedMembers: "definitions" };
};

const branch: Rule = (node) =>
	branchBlock(
		node,
		tokenOf(node, "then") ?? node.firstNamedChild,
		branchStatements(node, CLAUSES, ["block"]),
		"definitions",
	);

export const lua: Language = {
	id: "lua",
	name: "Lua",
	extensions: [".lua"],
	interpreters: /^(lua(jit)?[\d.]*|texlua|resty)$/,
	grammarPackage: "@tree-sitter-grammars/tree-sitter-lua",
	comments: ["comment"],
	decorators: [],
	endKeyword: {
		opensBody: /(?:local )?(?:function [\w.:]+|[\w.]+ ?= ?function) ?\([\w., ]*\)(?=[ \t]*\r?\n)/y,
		closer: /end\b/y,
		commentMark: "--",
		placeholder: "a()",
	},
	// Lua 5.5 has `global`.
	rewriteRejectedSyntax: (text) => text.replace(/^global(?= \w)/gm, "local "),
	filler: ["do ", " end"],
	definitionPattern: /\bfunction +\w|=(?=\s{0,200}function\b)/g,
	rules: {
		function_declaration: (node) =>
			binding(node.childrenForFieldName("name"), { kind: "function", body: bodyOf(node) }),
		variable_declaration: (node) => assignment(childOfType(node, "assignment_statement") ?? node),
		assignment_statement: assignment,
		field: tableField,
		function_call: call,
		return_statement: returned,
		"if_statement do_statement": branch,
		hash_bang_line: ignored,
	},
	references: {
		names: ["identifier"],
		self: ["self"],
		hasColons: true,
		localDeclarations: {
			"parameters for_numeric_clause": "name",
			variable_declaration: "*/*/name",
			for_generic_clause: "*/name",
		},
		labelNames: { field: "name" },
	},
};
