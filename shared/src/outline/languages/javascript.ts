import type { Node } from "web-tree-sitter";
import { BRACES, DEFINITION_PATTERN } from "./javascript-scan.ts";
import { argumentsOf, describeValue, insideOfModuleWrapper, isFunction, requiredModule } from "./javascript-values.ts";
import type { Language, Role, Rule } from "./language.ts";
import { field, type MaybeNode, tokenOf } from "./nodes.ts";
import {
	branchBlock,
	branchStatements,
	declare,
	group,
	ignored,
	importOf,
	unquote,
	withBody,
	withMembers,
} from "./rules.ts";

const CLAUSES = ["if_statement", "else_clause", "catch_clause", "finally_clause"];
/** Plain data gets an entry only if it is assigned to an export, to a prototype, or to a static such as `Cart.limit`. */
const PUBLIC_TARGET = /^(module\.exports|exports)\b|\.prototype\b|^[A-Z][\w$]*\.[\w$]+$/;
const TEST_SUITE = /^[fx]?(describe|suite|context)\b|^test\.describe\b/;

const importFrom = (source: MaybeNode): Role | undefined => (source ? importOf(unquote(source.text)) : undefined);

/** `Foo.prototype.bar` as `["Foo", "bar"]`; undefined when it is not a plain chain of names. */
function chainOf(node: MaybeNode): string[] | undefined {
	const text = node?.text ?? "";
	if (!/^[\p{ID_Continue}$.#]+$/u.test(text)) return undefined;
	return text.split(".").filter((name) => name !== "prototype");
}

/** Declares a variable or a field with the kind of its value: `const f = () => {}` is a function. */
function binding(name: Node | null, value: Node | null): Role | undefined {
	const { kind, ...details } = describeValue(value);
	// In `memo(function Inner() {})` the function, which is the body's parent, also goes by `Inner`.
	const innerName = kind === "function" ? field(details.body?.parent, "name") : null;
	return declare(kind, innerName?.text === name?.text ? [name] : [name, innerName], details);
}

const declarator: Rule = (node) => {
	const name = field(node, "name");
	const value = field(node, "value");
	const required = importFrom(requiredModule(value));
	if (required) return required;
	if (!name || name.type === "identifier") return binding(name, value);
	const destructured = name.descendantsOfType(["identifier", "shorthand_property_identifier_pattern"]);
	return declare("variable", destructured, { value });
};

/** Of an object literal, only the properties that hold code are listed. */
const pair: Rule = (node) => {
	const { kind, ...details } = describeValue(field(node, "value"));
	return kind === "variable" && !details.members ? { role: "ignored" } : declare(kind, [field(node, "key")], details);
};

const exported: Rule = (node) => {
	const inner = field(node, "declaration");
	if (inner) return { role: "wrapper", inner };
	const value = field(node, "value");
	const keyword = tokenOf(node, "default");
	if (!value || !keyword) return { role: "block" };
	return { role: "declaration", names: ["default"], nameEnd: keyword.endIndex, ...describeValue(value) };
};

function assignment(node: Node): Role | undefined {
	const targets: (Node | null)[] = [];
	let value: Node | null = node;
	for (; value?.type.endsWith("assignment_expression"); value = field(value, "right"))
		targets.push(field(value, "left"));
	const chains = targets.map((target) => chainOf(target) ?? []);
	const [chain = []] = chains;
	const described = describeValue(value);
	const isData = described.kind === "variable" && !described.members;
	if (chain.length === 0 || (isData && !PUBLIC_TARGET.test(targets[0]?.text ?? ""))) return undefined;
	// In `module.exports = function create() {}` the function's own name is the one that people use.
	const ownName = value && field(value, "name")?.text;
	const names = new Set([...chains.flatMap((names) => names.slice(-1)), ...(ownName ? [ownName] : [])]);
	const nameEnd = targets[0]?.endIndex ?? node.startIndex;
	return { role: "declaration", names: [...names], nameEnd, owner: chain.slice(0, -1), ...described };
}

/** `describe("x", …)`, `app.get("/x", …)`, `Object.assign(Foo.prototype, {…})`. */
function call(node: Node): Role | undefined {
	const [first, key] = argumentsOf(node);
	const callback = argumentsOf(node).findLast(isFunction);
	if (callback && (first?.type === "string" || first?.type === "template_string")) {
		const body = field(callback, "body");
		const isSuite = TEST_SUITE.test(field(node, "function")?.text ?? "");
		return { role: "block", body, members: isSuite ? body?.namedChildren : undefined, listedMembers: "blocks" };
	}
	const { body, members } = describeValue(node);
	if (members && key?.type === "string" && field(node, "function")?.text === "Object.defineProperty")
		return declare("variable", [key], { owner: chainOf(first), body });
	return members ? { role: "block", body, members, owner: chainOf(first) } : importFrom(requiredModule(node));
}

const expression: Rule = (node) => {
	const inner = node.firstNamedChild;
	if (!inner || inner.type === "string") return { role: "ignored" };
	if (inner.type === "internal_module") return { role: "wrapper", inner };
	if (inner.type === "assignment_expression") return assignment(inner);
	const module = insideOfModuleWrapper(inner);
	if (module) return { role: "block", ...module };
	return inner.type === "call_expression" ? call(inner) : undefined;
};

/** `let` and `const` in a branch are local to it. They are listed only if they hold code. */
const isBlockLocal = (statement: Node): boolean =>
	statement.type === "lexical_declaration" &&
	statement.namedChildren.every((part) => !describeValue(field(part, "value")).body);

const branch: Rule = (node) => {
	const members = branchStatements(node, CLAUSES, ["statement_block"]).filter((statement) => !isBlockLocal(statement));
	return branchBlock(node, field(node, "consequence") ?? field(node, "body"), members);
};

const classField: Rule = (node) => binding(field(node, "name") ?? field(node, "property"), field(node, "value"));

export const javascript: Language = {
	id: "javascript",
	name: "JavaScript",
	extensions: [".js", ".jsx", ".mjs", ".cjs"],
	interpreters: /^(node|nodejs|bun|zx)$/,
	braces: BRACES,
	grammarPackage: "tree-sitter-javascript",
	comments: ["comment"],
	decorators: ["decorator"],
	// Flow's types are close enough to TypeScript's. Its pragma stands at the top, possibly under a licence.
	dialects: { tsx: /^(?:[\s\S]{0,2000}?\n)?[\uFEFF \t/*]*@flow\b/ },
	rules: {
		import_statement: (node) => importFrom(field(node, "source") ?? node.descendantsOfType("string")[0]),
		export_statement: exported,
		"function_declaration generator_function_declaration method_definition": withBody("function"),
		class_declaration: withMembers("type"),
		"field_definition public_field_definition": classField,
		"lexical_declaration variable_declaration": group,
		variable_declarator: declarator,
		pair,
		"shorthand_property_identifier spread_element hash_bang_line empty_statement": ignored,
		expression_statement: expression,
		"if_statement try_statement": branch,
		statement_block: (node) => ({ role: "block", members: node.namedChildren, listedMembers: "definitions" }),
	},
	definitionPattern: DEFINITION_PATTERN,
	localRules: {
		"function_expression generator_function": withBody("function"),
		class: withMembers("type"),
		"assignment_expression augmented_assignment_expression": assignment,
		// In `const { a, b = () => 1 } = c`, the function is not the value of `a`.
		variable_declarator: (node) =>
			field(node, "name")?.type === "identifier" ? declarator(node) : { role: "ignored" },
		// In a type, `a: () => void` names no function.
		"property_signature method_signature": ignored,
	},
	references: {
		names: ["identifier", "type_identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern"],
		memberNames: ["property_identifier", "private_property_identifier"],
		self: ["this", "super"],
		localDeclarations: {
			"variable_declarator function_declaration function_expression class_declaration type_parameter": "name",
			"formal_parameters object_pattern array_pattern rest_pattern": "*",
			"required_parameter optional_parameter": "pattern",
			"arrow_function catch_clause": "parameter",
			"for_in_statement assignment_pattern object_assignment_pattern": "left",
			pair_pattern: "value",
		},
	},
};
