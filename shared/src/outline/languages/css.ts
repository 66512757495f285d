import type { Node } from "web-tree-sitter";
import { blanked } from "../../text/index.ts";
import { createLexer, LITERALS } from "../prescan/lexer.ts";
import type { Language, Role, Rule } from "./language.ts";
import { childOfType, childrenOf } from "./nodes.ts";
import { declare, declareAs, importOf, unquote } from "./rules.ts";

const SINGLE_QUOTED = /'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?/;
const BARE_URL = /url\([^"'()\n]*\)/;
const lexer = createLexer([LITERALS.blockComment, LITERALS.string, SINGLE_QUOTED, BARE_URL]);

/** After a failed parse, conditions such as `@media (…)` and values are blanked. An outline needs neither parsed. */
const CONDITION = /@(?!(?:-\w+-)?keyframes|import|property)[\w-]+[^{};@/"]*(?=[{;])/g;
const IMPORT_CONDITION = / (?<=@import \S{1,400} )[^;\n]{1,400}(?=;)/g;
/** `*zoom: 1` is for old browsers, and `--color-*: initial` for Tailwind. */
const STAR_IN_NAME = /\*(?:(?<=[\s;{]\*)(?=[a-z-]+:)|(?<=-\*)(?=:))/g;
/** What follows the colon in `color: red;`. */
const VALUE =
	/(?<=[{;\n][ \t]{0,40}[\w-]{1,100}:)(?=[^\r\n])(?:[^{};"'/]|"[^"\n]*"|'[^'\n]*'|\/(?!\*)){1,2000}(?=[;}])/g;

/** `.cart` and `#till` can also be asked for without the first character, which is how other files name them. */
const spellings = (selector: string): string[] =>
	/^[.#][\w-]+$/.test(selector) ? [selector.slice(1), selector] : [selector.replace(/\s+/g, " ")];

const NESTED_RULE_OR_CUSTOM_PROPERTY = /.\{|--[\w-]+\s*:/s;

/** A block of plain declarations has no members, since those are not listed. */
const membersOf = (block: Node | undefined): Node[] | undefined =>
	block && NESTED_RULE_OR_CUSTOM_PROPERTY.test(block.text) ? block.namedChildren : undefined;

const ruleSet: Rule = (node) => {
	const body = childOfType(node, "block");
	const selectors = childrenOf(childOfType(node, "selectors"));
	const names = selectors.flatMap(({ text }) => spellings(text));
	return selectors[0] && declareAs("type", names, selectors[0].endIndex, { body, members: membersOf(body) });
};

const declaration: Rule = ({ firstNamedChild: name }) =>
	name?.text.startsWith("--") ? declare("variable", [name]) : { role: "ignored" };

function atRule(node: Node): Role | undefined {
	const body = childOfType(node, "block");
	if (node.firstChild?.text === "@property") return declare("variable", [node.namedChild(1)], { body });
	return { role: "block", body, members: membersOf(body) };
}

export const css: Language = {
	id: "css",
	name: "CSS",
	extensions: [".css"],
	grammarPackage: "tree-sitter-css",
	isOftenData: true,
	comments: ["comment", "js_comment"],
	decorators: [],
	// `opensBody` never matches, since any body may hold nested rules. The lexer is only used to isolate syntax errors.
	braces: { lexer, opensBody: /(?!)/ },
	rewriteRejectedSyntax: (text) =>
		text
			.replace(IMPORT_CONDITION, blanked)
			.replace(STAR_IN_NAME, "_")
			.replace(CONDITION, (found) => `@a${blanked(found.slice(2))}`)
			.replace(VALUE, (found) => `0${blanked(found.slice(1))}`),
	rules: {
		import_statement(node) {
			const [file] = node.descendantsOfType(["string_value", "plain_value"]);
			return file && importOf(unquote(file.text));
		},
		rule_set: ruleSet,
		declaration,
		keyframes_statement: (node) =>
			declare("function", [childOfType(node, "keyframes_name")], { body: childOfType(node, "keyframe_block_list") }),
		"media_statement supports_statement scope_statement at_rule": atRule,
	},
	// Related symbols are custom properties and animations.
	references: {
		byWords: { word: /[\p{L}\p{N}_-]+/gu, kinds: ["variable", "function"] },
		self: [],
	},
};
