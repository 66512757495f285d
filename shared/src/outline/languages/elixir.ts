// In Elixir every construct is a call, so a node's role depends on the function that it calls.

import type { Node } from "web-tree-sitter";
import type { Language, Role, Rule } from "./language.ts";
import { childOfType, childrenOf, field } from "./nodes.ts";
import { branchStatements, declare, declareAs, importOf } from "./rules.ts";

const FUNCTION = /^def(?:p|macrop?|guardp?|delegate|np?)?$/;
const IMPORT = /^(?:alias|import|require)$/;
/** Attributes that say something about the definition after them. */
const ANNOTATION = /^@(?:doc|typedoc|spec|impl|deprecated|tag|since)\b/;
const ANNOTATION_CHARS = 12;
/** Attributes that are settings for the compiler, and define no constant. */
const SETTING =
	/^(?:behaviour|derive|enforce_keys|compile|dialyzer|before_compile|after_compile|on_load|moduletag|optional_callbacks|external_resource)$/;
/** As in `def f(a \\ 1)`. */
const DEFAULT_OPERATOR = "\\\\";
const TEST = /^(?:test|property|setup|setup_all)$/;

const argumentsOf = (call: Node): Node[] => childrenOf(childOfType(call, "arguments"));

const statementsOf = (block: Node | undefined): Node[] | undefined => block && branchStatements(block, ["else_block"]);

const operatorOf = (node: Node): string | undefined => field(node, "operator")?.type;

/** `f(a) when g` and `f(a) :: t` become `f(a)`. */
function withoutGuardOrType(head: Node | undefined): Node | undefined {
	let inner = head;
	while (inner && /^(?:when|::)$/.test(operatorOf(inner) ?? "")) inner = field(inner, "left") ?? undefined;
	return inner;
}

/** A function can also be asked for as `name/2`, with each number of arguments that its defaults allow. */
function definition(head: Node | undefined, body: Node | undefined): Role | undefined {
	const call = withoutGuardOrType(head);
	const name = call && (field(call, "operator") ?? field(call, "target") ?? call);
	if (!call || !name) return undefined;
	const args = call.type === "call" ? argumentsOf(call) : call.namedChildren;
	const defaults = args.filter((each) => operatorOf(each) === DEFAULT_OPERATOR).length;
	const withArity = Array.from({ length: defaults + 1 }, (_, omitted) => `${name.text}/${args.length - omitted}`);
	return declareAs("function", [name.text, ...withArity], name.endIndex, { body });
}

function moduleNamed(kind: "module" | "impl", name: Node, body: Node | undefined, ownerAlias?: string): Role {
	const path = name.text.split(".").filter((part) => part !== "__MODULE__");
	const owner = path.slice(0, -1);
	const names = path.length > 0 ? path.slice(-1) : [name.text];
	return declareAs(kind, names, name.endIndex, { owner, ownerAlias, body, members: statementsOf(body) });
}

const call: Rule = (node) => {
	const callee = field(node, "target")?.text ?? "";
	const args = argumentsOf(node);
	const block = childOfType(node, "do_block");
	const [first, options] = args;
	if (FUNCTION.test(callee)) return definition(first, block ?? (callee === "defdelegate" ? undefined : options));
	if (first && IMPORT.test(callee)) return importOf(first.text);
	if (first && (callee === "defmodule" || callee === "defprotocol")) return moduleNamed("module", first, block);
	if (first && callee === "defimpl") {
		const target = options?.firstNamedChild?.lastNamedChild;
		return moduleNamed("impl", first, block, target?.type === "alias" ? target.text : undefined);
	}
	if (callee === "defstruct" || callee === "defexception")
		return declare("type", [field(node, "target")], { value: childOfType(node, "arguments") });
	if (/^(?:Record\.)?defrecordp?$/.test(callee) && first)
		return declareAs("type", [first.text.slice(1)], first.endIndex, { value: options });
	if (!block) return callee === "use" ? { role: "block" } : undefined;
	// Any other block is a test or a part of a library's DSL.
	const listsStatements = !TEST.test(callee) && (callee === "describe" || /\bdef[a-z]* /.test(block.text));
	return { role: "block", body: block, members: listsStatements ? statementsOf(block) : undefined };
};

const attribute: Rule = (node) => {
	const operand = operatorOf(node) === "@" ? field(node, "operand") : null;
	const name = field(operand, "target");
	if (!operand || !name) return undefined;
	const { text } = name;
	const [value] = argumentsOf(operand);
	if (text === "moduledoc") return { role: "ignored" };
	if (SETTING.test(text)) return { role: "block" };
	if (text.endsWith("callback")) return definition(value, undefined);
	if (!/^(?:typep?|opaque)$/.test(text)) return declareAs("variable", [text, `@${text}`], name.endIndex, { value });
	const head = withoutGuardOrType(value);
	return declare("type", [field(head, "target") ?? head], { value: field(value, "right") });
};

export const elixir: Language = {
	id: "elixir",
	name: "Elixir",
	extensions: [".ex", ".exs"],
	interpreters: /^elixir$/,
	grammarPackage: "tree-sitter-elixir",
	comments: ["comment"],
	decorators: [],
	belongsToNext: (node, type) => type === "unary_operator" && ANNOTATION.test(node.text.slice(0, ANNOTATION_CHARS)),
	shownDecorators: /^@deprecated\b/,
	endKeyword: {
		opensBody: /(?:defp?|defmacrop?|test) [^\n#]* do(?=[ \t]*\r?\n)/y,
		closer: /end\b/y,
		clause: /(?:rescue|catch|after|else)\b/y,
		commentMark: "#",
		placeholder: "0",
	},
	definitionPattern: /\bdef[a-z]{0,9}[ (]\w|=(?<=\w =)(?=\s{1,200}(?:fn\b|&\())/g,
	localRules: {
		binary_operator(node) {
			const name = field(node, "left");
			const value = field(node, "right");
			const isFunction = value?.type === "anonymous_function" || value?.firstChild?.type === "&";
			const isNamed = name?.type === "identifier" && isFunction;
			return isNamed && operatorOf(node) === "=" ? declare("variable", [name], { value }) : undefined;
		},
	},
	rules: { call, unary_operator: attribute },
	references: {
		names: ["identifier", "alias"],
		self: ["__MODULE__"],
		implicitSelf: true,
		// A bare name in these places is a variable, since a call needs brackets.
		localDeclarations: { arguments: "*", tuple: "*", list: "*", pair: "value" },
	},
};
