import type { Node, ParseOptions, Range, Tree } from "web-tree-sitter";
import { OutlineError, ParserCrash } from "../model/entry.ts";
import { startStopwatch } from "../model/stopwatch.ts";
import { describeTimeout } from "./deadline.ts";
import type { LoadedLanguage } from "./grammars.ts";

/**
 * The parser copies a whole chunk of text each time it moves outside the last chunk. Its default chunks are ten times
 * as large, which is slower.
 */
const CHUNK_CHARS = 500;

/**
 * The text that the parser skipped after the tree's last node, or "" if that is only white space and semicolons. At an
 * unknown character, a grammar's scanner can skip the rest of the text and report no error.
 */
export const skippedTail = (root: Node): string =>
	root.text.slice((root.lastChild?.endIndex ?? root.startIndex) - root.startIndex).replace(/^[\s;]+/, "");

export interface ParseSession {
	language: LoadedLanguage;
	/** Returns the root node, which stays valid until `withParseSession` returns. */
	parse(text: string): Node;
	/** Parses the text or a range of it. Returns undefined at the first syntax error, since error recovery is slow. */
	parseIfClean(text: string, range?: Range): Node | undefined;
	/** Throws once the time is up. For long walks over a tree. */
	checkDeadline(): void;
}

/**
 * Runs `use` under one deadline, and frees every tree afterwards. Giving up here keeps the worker and its loaded
 * grammars. Code that never checks the deadline, such as a grammar's scanner, is stopped by ending the worker.
 */
export function withParseSession<T>(language: LoadedLanguage, allowedMs: number, use: (session: ParseSession) => T): T {
	const hasUsedCpuMs = startStopwatch("thread");
	const isLate = () => hasUsedCpuMs(allowedMs);
	const tooSlow = () => new OutlineError(describeTimeout(language, allowedMs));
	const crashed = () => new ParserCrash(`the ${language.name} parser crashed on it`);
	// Each session gets a new parser. Parsers are cheap, and a cancelled or failed one silently misreads the next text.
	const parser = language.createParser();
	const trees: Tree[] = [];
	function catchingCrash<R>(work: () => R): R {
		try {
			return work();
		} catch {
			throw crashed();
		}
	}
	function rootOf(text: string, options: ParseOptions): Node | undefined {
		const safeText = language.avoidGrammarBugs?.(text) ?? text;
		const tree = catchingCrash(() => parser.parse((from) => safeText.slice(from, from + CHUNK_CHARS), null, options));
		if (tree) trees.push(tree);
		else parser.reset();
		if (isLate()) throw tooSlow();
		return tree?.rootNode;
	}
	let hasCrashed = false;
	try {
		return use({
			language,
			parse(text) {
				const root = rootOf(text, { progressCallback: isLate });
				if (!root) throw tooSlow();
				return root;
			},
			parseIfClean(text, range) {
				const root = rootOf(text, {
					progressCallback: ({ hasError }) => hasError || isLate(),
					includedRanges: range && [range],
				});
				return root && !root.hasError && skippedTail(root) === "" ? root : undefined;
			},
			checkDeadline() {
				if (isLate()) throw tooSlow();
			},
		});
	} catch (error) {
		hasCrashed = [ParserCrash, RangeError, WebAssembly.RuntimeError].some((kind) => error instanceof kind);
		throw hasCrashed ? crashed() : error;
	} finally {
		// After a crash, freeing would follow corrupt pointers. The memory goes with the worker.
		if (!hasCrashed) for (const each of [...trees, parser]) catchingCrash(() => each.delete());
	}
}
