import type { Node, ParseOptions, Range, Tree } from "web-tree-sitter";
import { OutlineError, ParserCrash } from "../model/entry.ts";
import { startStopwatch } from "../model/stopwatch.ts";
import { describeTimeout } from "./deadline.ts";
import type { LoadedLanguage } from "./grammars.ts";

/** The parser copies a whole chunk in each time that it steps back out of the last one. Its own are ten times this. */
const CHUNK_CHARS = 500;

/**
 * The text after the tree's last node. At a character that it does not know, a grammar's scanner can skip all the rest and
 * report no error.
 */
export const skippedTail = (root: Node): string =>
	root.text.slice((root.lastChild?.endIndex ?? root.startIndex) - root.startIndex).replace(/^[\s;]+/, "");

export interface ParseSession {
	/** The root of the text. It lives until `withParseSession` returns. */
	parse(text: string): Node;
	/** The same for the text or one range of it, but nothing if that has an error. Recovery is slow, so it stops at the first. */
	parseIfClean(text: string, range?: Range): Node | undefined;
	/** Throws once the time is up. For long walks over a tree. */
	checkDeadline(): void;
}

/**
 * Runs `use` under one deadline, and frees every tree that it made. Giving up from in here keeps the worker and its
 * warm grammars. What never looks at the clock, such as a grammar's scanner, is stopped by ending the worker.
 */
export function withParseSession<T>(language: LoadedLanguage, allowedMs: number, use: (session: ParseSession) => T): T {
	const hasUsed = startStopwatch("thread");
	const isLate = () => hasUsed(allowedMs);
	const tooSlow = () => new OutlineError(describeTimeout(language, allowedMs));
	const crashed = () => new ParserCrash(`the ${language.name} parser crashed on it`);
	// A parser is cheap, and one that was cancelled or threw gets the next text silently wrong.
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
