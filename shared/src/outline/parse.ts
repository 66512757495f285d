import type { Node, Range, Tree } from "web-tree-sitter";
import { OutlineError } from "./entry.ts";
import type { LoadedLanguage } from "./grammars.ts";

/** A parse holds up pi's screen. This leaves time to say so within a second. */
const ALLOWED_MS = 900;

export interface Parsing {
	/** The root of the text, or of one range of it. It lives until `withParsing` returns. */
	parse(text: string, range?: Range): Node;
	/** Nothing if it has an error. It stops at the first, since recovery is slow. */
	parseIfClean(text: string): Node | undefined;
	/** Throws once the time is up. For long walks over a tree. */
	checkDeadline(): void;
}

/** Runs `use` under one deadline, and frees every tree that it made. */
export function withParsing<T>(language: LoadedLanguage, use: (parsing: Parsing) => T): T {
	const deadline = performance.now() + ALLOWED_MS;
	const isLate = () => performance.now() > deadline;
	const tooSlow = () => new OutlineError(`parsing it as ${language.name} took more than ${ALLOWED_MS} ms`);
	// A parser is cheap, and one that was cancelled or threw gets the next text silently wrong.
	const parser = language.createParser();
	const trees: Tree[] = [];
	try {
		return use({
			parse(source, range) {
				const tree = parser.parse(source, null, { progressCallback: isLate, includedRanges: range && [range] });
				if (!tree) throw tooSlow();
				trees.push(tree);
				return tree.rootNode;
			},
			parseIfClean(source) {
				const tree = parser.parse(source, null, { progressCallback: ({ hasError }) => hasError || isLate() });
				if (tree) trees.push(tree);
				else parser.reset();
				if (isLate()) throw tooSlow();
				const root = tree?.rootNode;
				return root?.hasError ? undefined : root;
			},
			checkDeadline() {
				if (isLate()) throw tooSlow();
			},
		});
	} finally {
		for (const tree of trees) tree.delete();
		parser.delete();
	}
}
