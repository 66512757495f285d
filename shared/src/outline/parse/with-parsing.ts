import { runInNewContext } from "node:vm";
import type { Node, ParseOptions, Range, Tree } from "web-tree-sitter";
import { hasErrorCode } from "../../text/index.ts";
import { OutlineError } from "../model/entry.ts";
import { type LoadedLanguage, restartParsers } from "./grammars.ts";

/** A parse holds up pi's screen. This leaves time to clean up and say so within a second. */
const ALLOWED_MS = 800;
/** Watching a scan takes a thread. On a shorter text, even one that is quadratic ends in time. */
const WATCHED_CHARS = 20_000;
const watched = { work: (): unknown => undefined };

export interface Parsing {
	/** The root of the text, or of one range of it. It lives until `withParsing` returns. */
	parse(text: string, range?: Range): Node;
	/** Nothing if it has an error. It stops at the first, since recovery is slow. */
	parseIfClean(text: string): Node | undefined;
	/** Stops `work` when the time is up, even inside a regular expression. It must not use the parser. */
	scan<T>(text: string, work: (text: string) => T): T;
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
	function crashed(): OutlineError {
		// Without their handles, neither deleting nor collecting them touches the spoilt memory.
		for (const each of [...trees, parser]) Object.assign(each, [0, 0]);
		restartParsers();
		return new OutlineError(`the ${language.name} parser crashed on it`);
	}
	function guarded<R>(work: () => R): R {
		try {
			return work();
		} catch {
			throw crashed();
		}
	}
	function rootOf(text: string, options: ParseOptions): Node | undefined {
		const safeText = language.avoidGrammarBugs?.(text) ?? text;
		const tree = guarded(() => parser.parse(safeText, null, options));
		if (tree) trees.push(tree);
		else parser.reset();
		if (isLate()) throw tooSlow();
		return tree?.rootNode;
	}
	try {
		return use({
			parse(text, range) {
				const root = rootOf(text, { progressCallback: isLate, includedRanges: range && [range] });
				if (!root) throw tooSlow();
				return root;
			},
			parseIfClean(text) {
				const root = rootOf(text, { progressCallback: ({ hasError }) => hasError || isLate() });
				return root?.hasError ? undefined : root;
			},
			scan(text, work) {
				if (text.length < WATCHED_CHARS) return work(text);
				watched.work = () => work(text);
				try {
					return runInNewContext("work()", watched, { timeout: Math.max(1, Math.ceil(deadline - performance.now())) });
				} catch (error) {
					if (hasErrorCode(error, "ERR_SCRIPT_EXECUTION_TIMEOUT")) throw tooSlow();
					throw error;
				} finally {
					watched.work = () => undefined;
				}
			},
			checkDeadline() {
				if (isLate()) throw tooSlow();
			},
		});
	} catch (error) {
		throw error instanceof RangeError || error instanceof WebAssembly.RuntimeError ? crashed() : error;
	} finally {
		for (const each of [...trees, parser]) guarded(() => each.delete());
	}
}
