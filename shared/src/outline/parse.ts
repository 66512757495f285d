import type { Node, Range, Tree } from "web-tree-sitter";
import { OutlineError } from "./entry.ts";
import type { LoadedLanguage } from "./grammars.ts";

const BASE_MS = 750;
const CHARS_PER_MS = 1000;
const MAX_MS = 3000;

export interface Parsing {
	/** The root of the text, or of one range of it. It lives until `withParsing` returns. */
	parse(text: string, range?: Range): Node;
	/** Throws once the time is up. For long walks over a tree. */
	checkDeadline(): void;
}

/** Runs `use` under one deadline, sized for `text`, and frees every tree that it made. */
export function withParsing<T>(language: LoadedLanguage, text: string, use: (parsing: Parsing) => T): T {
	const allowedMs = Math.min(MAX_MS, Math.round(BASE_MS + text.length / CHARS_PER_MS));
	const deadline = performance.now() + allowedMs;
	const isLate = () => performance.now() > deadline;
	const tooSlow = () => new OutlineError(`parsing it as ${language.name} took more than ${allowedMs} ms`);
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
			checkDeadline() {
				if (isLate()) throw tooSlow();
			},
		});
	} finally {
		for (const tree of trees) tree.delete();
		parser.delete();
	}
}
