import type { Node } from "web-tree-sitter";
import type { EndKeywordSyntax } from "../prescan/end-keyword.ts";
import { withBlankBodies } from "./blank-bodies.ts";
import type { Language, Role, Rule } from "./language.ts";
import { childOfType, field } from "./nodes.ts";
import { branchBlock, branchStatements, declare, declareAs, importOf, unquote, wrapperOf } from "./rules.ts";

const CLAUSES = ["then", "else", "elsif", "when", "rescue", "ensure"];
const ATTRIBUTES = /^([cm]?attr(_reader|_writer|_accessor)?|class_attribute)$/;
const DECLARES_FIRST_ARGUMENT = /^(alias_method|define_(singleton_)?method|scope|belongs_to|has_one|has_many|task)$/;
const VISIBILITY = /^(private|protected|public|module_function)$/;

/** The grammar's scanner stores the length of a heredoc's tag in one byte, and crashes on a longer tag. */
const LONG_HEREDOC_TAG = /<<(?=[~-]?(?:[\w\u0080-\uFFFF]{256}|"[^"]{256}|'[^']{256}|`[^`]{256}))/g;

/** Where a signature stops: at the body, or at the `end` of an empty one. */
const bodyOf = (node: Node): Node | null => field(node, "body") ?? node.lastChild;

/** The grammar puts the comments above the first member outside the body node, so they are added here. */
const membersOf = (node: Node): Node[] =>
	node.namedChildren.flatMap((child) =>
		child.type === "body_statement" ? child.namedChildren : child.type === "comment" ? child : [],
	);

const method: Rule = (node) => {
	const object = field(node, "object");
	const owner = object?.type === "constant" ? [object.text] : undefined;
	return declare("function", [field(node, "name")], { body: bodyOf(node), owner });
};

const classOrModule =
	(kind: "type" | "module"): Rule =>
	(node) => {
		const name = field(node, "name");
		const owner = name?.text.split("::").filter(Boolean).slice(0, -1);
		return declare(kind, [field(name, "name") ?? name], { owner, body: bodyOf(node), members: membersOf(node) });
	};

const assignment: Rule = (node) => {
	const left = field(node, "left");
	const value = field(node, "right");
	if (!left || !["constant", "scope_resolution", "class_variable", "global_variable"].includes(left.type))
		return undefined;
	const block = value && /^(Struct|Class|Module|Data)\./.test(value.text) ? field(value, "block") : null;
	const name = [field(left, "name") ?? left];
	return block
		? declare("type", name, { body: block, members: membersOf(block) })
		: declare("variable", name, { value });
};

function call(node: Node): Role | undefined {
	const name = field(node, "method")?.text ?? "";
	const block = field(node, "block");
	const args = field(node, "arguments")?.namedChildren ?? [];
	const [first] = args;
	// `private def a` and `private attr_reader :a` declare what their argument declares.
	if (first && (first.type.endsWith("method") || (first.type === "call" && VISIBILITY.test(name))))
		return { role: "wrapper", inner: first };
	if (first && /^(require|require_relative|autoload)$/.test(name)) return importOf(unquote(first.text));
	const symbols = args
		.filter(({ type }) => type === "simple_symbol")
		.slice(0, DECLARES_FIRST_ARGUMENT.test(name) ? 1 : undefined);
	if (symbols[0] && (ATTRIBUTES.test(name) || DECLARES_FIRST_ARGUMENT.test(name))) {
		const names = symbols.map(({ text }) => text.slice(1));
		return declareAs(block ? "function" : "variable", names, symbols[0].endIndex, { body: block });
	}
	if (!block) return /^(include|extend|prepend)$/.test(name) ? { role: "block" } : undefined;
	if (/^(it|specify|test|get|post|put|patch|delete)$/.test(name)) return { role: "block", body: block };
	const isSuite = /^(describe|context|shared_examples|namespace)/.test(name);
	return { role: "block", body: block, members: membersOf(block), listedMembers: isSuite ? "all" : "definitions" };
}

const branch: Rule = (node) => {
	const body = field(node, "consequence") ?? field(node, "alternative") ?? node.firstNamedChild;
	return branchBlock(node, body, branchStatements(node, CLAUSES));
};

const METHOD_HEAD = String.raw`def (?:self\.)?\w+[?!=]?(?:\((?:[^()#<]|\([^()#<]*\))*\))?`;
const LINE_END = String.raw`[ \t]*(?:#.*)?\r?\n`;
/** A test or a route, such as `it "works" do` or `get "/a" do |id|`, whose block gets no entries. */
const CALL_WITH_BODY = String.raw`(?:it|specify|test|get|post|put|patch|delete)\b(?:(?!<<)[^\n#])* do(?: \|[\w, ]*\|)?`;

const END_KEYWORD: EndKeywordSyntax = {
	opensBody: new RegExp(`(?:${METHOD_HEAD}|${CALL_WITH_BODY})(?=${LINE_END})`, "y"),
	closer: /end(?=[ \t]*(?:\r?\n|$))/y,
	clause: /(?:rescue|ensure|else)\b/y,
	commentMark: "#",
	// In a string, `#{` opens code.
	commentRun: /#(?!\{).*(?:\r?\n[ \t]*#(?!\{).*){2,}/y,
	placeholder: "0",
};

export const ruby: Language = {
	id: "ruby",
	name: "Ruby",
	extensions: [".rb", ".rake", ".gemspec"],
	interpreters: /^j?ruby/,
	grammarPackage: "tree-sitter-ruby",
	comments: ["comment"],
	decorators: [],
	endKeyword: END_KEYWORD,
	continuationTypes: ["heredoc_body"],
	avoidGrammarBugs: (text) => text.replace(LONG_HEREDOC_TAG, "+ "),
	rewriteRejectedSyntax: (text) => withBlankBodies(text, /^([ \t]*)def .*[^,(\s]$/gm, "end", "0"),
	rules: {
		method,
		singleton_method: method,
		class: classOrModule("type"),
		module: classOrModule("module"),
		singleton_class: (node) => ({ role: "block", body: bodyOf(node), members: membersOf(node) }),
		alias: (node) => declare("function", [field(node, "name")]),
		assignment,
		operator_assignment: assignment,
		call,
		identifier: (node) => (VISIBILITY.test(node.text) ? { role: "block" } : undefined),
		"if unless begin": branch,
		case: (node) => ({ role: "block", body: childOfType(node, "when"), members: branchStatements(node, CLAUSES) }),
		"if_modifier unless_modifier": (node) => wrapperOf(field(node, "body")),
	},
	definitionPattern:
		/\bdef \S|\bdefine_(?:singleton_)?method[ (]:|=(?=\s*(?:->|lambda\b|proc\b|Proc\.new\b))(?<=\w *=)/g,
	localRules: {
		assignment: (node) =>
			assignment(node) ?? declare("variable", [field(node, "left")], { value: field(node, "right") }),
	},
	references: {
		names: ["identifier", "constant", "class_variable", "global_variable"],
		self: ["self"],
		implicitSelf: true,
		localDeclarations: {
			"method_parameters block_parameters lambda_parameters left_assignment_list exception_variable": "*",
			"optional_parameter keyword_parameter splat_parameter hash_splat_parameter block_parameter": "name",
			assignment: "left",
		},
		labelNames: { method: "name", singleton_method: "name" },
	},
};
