// Vue and Svelte. The parser sees only their scripts, and `outline/components/` adds entries for the rest.

import { blanked } from "../../text/index.ts";
import { onlyScripts, SVELTE_BLOCK, VUE_BLOCK } from "./component-blocks.ts";
import type { Language, Rule } from "./language.ts";
import { field } from "./nodes.ts";
import { declare } from "./rules.ts";
import { tsx, typescript } from "./typescript.ts";

/** `<T>value`, which TSX would take for an element. */
const CAST = /<(?<=(?:[=(,:[]|=>|\breturn) ?<)[\w.]{1,80}(?:<[\w., ]{1,80}>)?(?:\[\])?>(?= ?[\w$({["'])/g;

function withoutCasts(text: string): string {
	const hasJsx = text.includes("</") || text.includes("/>");
	return hasJsx ? text : text.replace(CAST, blanked);
}

/** A Vue script may be JavaScript or TypeScript, with JSX or without. TSX's grammar reads them all. */
export const vue: Language = {
	...tsx,
	id: "vue",
	name: "Vue",
	extensions: [".vue"],
	grammarName: "tsx",
	blockOpening: VUE_BLOCK,
	preprocess: (text) => onlyScripts(text, VUE_BLOCK),
	rewriteRejectedSyntax: (text) => withoutCasts(tsx.rewriteRejectedSyntax?.(text) ?? text),
};

/** `$: total = a + b` declares `total`. */
const reactive: Rule = (node) => {
	const assignment = field(node, "label")?.text === "$" ? field(node, "body")?.firstNamedChild : undefined;
	const name = assignment?.type === "assignment_expression" ? field(assignment, "left") : null;
	return name?.type === "identifier" ? declare("variable", [name], { value: field(assignment, "right") }) : undefined;
};

export const svelte: Language = {
	...typescript,
	id: "svelte",
	name: "Svelte",
	extensions: [".svelte"],
	interpreters: undefined,
	grammarName: "typescript",
	blockOpening: SVELTE_BLOCK,
	preprocess: (text) => onlyScripts(text, SVELTE_BLOCK),
	rules: { ...typescript.rules, labeled_statement: reactive },
};
