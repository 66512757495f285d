// From source code to its outline. This runs in the worker.
import { countLines } from "../text/index.ts";
import { collectEntries } from "./entries/collect-entries.ts";
import { firstWords } from "./entries/signature.ts";
import type { Walk } from "./entries/walk.ts";
import { openLongBodies } from "./layout/open-long-bodies.ts";
import { allEntries, allSymbols, checkEntryCount, type Entry, type OutlineWithoutText } from "./model/entry.ts";
import { createSource, type Source } from "./model/source.ts";
import type { LoadedLanguage } from "./parse/grammars.ts";
import { type ParseSession, withParseSession } from "./parse/parse-session.ts";
import { applyCuts } from "./prescan/cuts.ts";
import { shortenSource, wronglyCutBodies } from "./prescan/index.ts";
import { missingClosers } from "./recovery/close-brackets.ts";
import { isolateErrors } from "./recovery/isolate-errors.ts";
import { markSwallowed } from "./recovery/mark-swallowed.ts";
import {
	bestTree,
	doubtAbout,
	errorFreeTree,
	type ParsedTree,
	type SyntaxErrors,
	treeDespiteErrors,
} from "./recovery/syntax-errors.ts";

/**
 * How many times a text may be shortened and parsed. Each round restores one more level of blocks that were wrongly cut
 * as function bodies, such as nested test suites.
 */
const MAX_ROUNDS = 8;

interface CollectedEntries {
	entries: Entry[];
	syntaxErrors: SyntaxErrors;
}

type TreeToWalk = ParsedTree & Pick<Walk, "failedStatements">;

/** Returns the text's tree, or undefined to give up. */
type ParseText = (text: string) => TreeToWalk | undefined;

/** Collects the entries from a tree of the whole source, with no cuts. */
function collectFromTree(
	source: Source,
	tree: TreeToWalk,
	language: LoadedLanguage,
	session: ParseSession,
): CollectedEntries {
	const { root, syntaxErrors, failedStatements } = tree;
	const walk = { ...applyCuts(source, []), language, source, session, failedStatements, unlistedRanges: [] };
	return { entries: collectEntries(walk, root), syntaxErrors };
}

const collectFromWholeText = (source: Source, language: LoadedLanguage, session: ParseSession): CollectedEntries =>
	collectFromTree(source, bestTree(language, source.text, session), language, session);

/**
 * Cuts bodies and comments from the source, parses the rest and collects its entries. Returns undefined if the scan or
 * `parse` gives up. Syntax errors are recorded by line number, so a `parse` that allows errors needs `keepsLines`.
 */
function collectFromShortened(
	source: Source,
	parse: ParseText,
	language: LoadedLanguage,
	session: ParseSession,
	keepsLines = true,
): CollectedEntries | undefined {
	const uncutBodies = new Set<number>();
	for (let round = 0; round < MAX_ROUNDS; round++) {
		const shortened = shortenSource(source, language, uncutBodies, keepsLines);
		const parsed = shortened && parse(shortened.text);
		if (!parsed) return undefined;
		const { failedStatements } = parsed;
		const walk: Walk = { ...shortened, language, source, session, failedStatements, unlistedRanges: [] };
		const entries = collectEntries(walk, parsed.root);
		const wrongCuts = wronglyCutBodies(shortened, walk.unlistedRanges);
		if (wrongCuts.length === 0) return { entries, syntaxErrors: parsed.syntaxErrors };
		for (const offset of wrongCuts) uncutBodies.add(offset);
	}
	return undefined;
}

/** Tries the cheapest way first, and a costlier one only while the tree has errors. */
function collectByFastPath(source: Source, language: LoadedLanguage, session: ParseSession): CollectedEntries {
	const collectWith = (parse: ParseText) => collectFromShortened(source, parse, language, session);
	const parseIfClean = (text: string) => errorFreeTree(language, text, session);
	const parseDespiteErrors = (text: string) => treeDespiteErrors(language, text, session);
	// In a language with macros most files have errors, and parsing the whole text would only find more of them.
	if (language.guessRole)
		return (
			collectWith((text) => parseIfClean(text) ?? isolateErrors(text, language, session)) ??
			collectFromWholeText(source, language, session)
		);

	const shortened = collectFromShortened(source, parseIfClean, language, session, false);
	if (shortened) return shortened;
	// A wrong cut may have caused the errors, so the uncut text is tried too.
	const wholeTree = parseIfClean(source.text);
	if (wholeTree) return collectFromTree(source, wholeTree, language, session);
	const recoveredByParser = collectWith(parseDespiteErrors) ?? collectFromWholeText(source, language, session);
	const parseWithIsolation = (text: string) => isolateErrors(text, language, session);
	// If the braces did not balance for the scan, they cannot separate the statements of the uncut text either.
	const isolated =
		collectWith(parseWithIsolation) ??
		(language.braces ? recoveredByParser : collectFromTree(source, parseWithIsolation(source.text), language, session));
	// When both find as many symbols, isolation is better, because it lists the statements that did not parse.
	const losesSymbols = allSymbols(isolated.entries).length < allSymbols(recoveredByParser.entries).length;
	return losesSymbols ? recoveredByParser : isolated;
}

/** Trims entries to the offset `end`, for a text that was parsed with closing brackets appended. */
function endingAt(end: number, entries: Entry[]): Entry[] {
	return entries
		.filter(({ source }) => source.from < end)
		.map((entry) => ({
			...entry,
			source: { ...entry.source, to: Math.min(entry.source.to, end) },
			members: endingAt(end, entry.members),
		}));
}

/**
 * A half-typed file ends inside a block, and some grammars then lose the class around that block. Such a file often
 * parses once its brackets are closed. That result is used if it has fewer errors and loses no symbol, and the outline
 * still carries a warning.
 */
function collectEvenIfCutOff(source: Source, language: LoadedLanguage, session: ParseSession): CollectedEntries {
	const original = collectByFastPath(source, language, session);
	const closers =
		original.syntaxErrors.lines.size > 1 && language.braces && missingClosers(source.text, language.braces.lexer);
	if (!closers) return original;
	const parse: ParseText = (text) => errorFreeTree(language, text, session) ?? isolateErrors(text, language, session);
	const closed = collectFromShortened(
		createSource(source.text + closers, language.definitionPattern),
		parse,
		language,
		session,
	);
	if (!closed || closed.syntaxErrors.lines.size >= original.syntaxErrors.lines.size) return original;
	const entries = endingAt(source.text.trimEnd().length, closed.entries);
	const losesSymbols = allSymbols(entries).length < allSymbols(original.entries).length;
	return losesSymbols ? original : { entries, syntaxErrors: { ...closed.syntaxErrors, unclosed: true } };
}

function outlineBy(
	collectWith: typeof collectFromWholeText,
	text: string,
	language: LoadedLanguage,
	allowedMs: number,
): OutlineWithoutText {
	const { entries, syntaxErrors } = withParseSession(language, allowedMs, (session) => {
		const source = createSource(language.preprocess?.(text) ?? text, language.definitionPattern);
		const collected = collectWith(source, language, session);
		markSwallowed(collected.entries, collected.syntaxErrors, source.text, language);
		openLongBodies(collected.entries, source, language);
		return collected;
	});
	const lines = countLines(text);
	const everyEntry = allEntries(entries);
	checkEntryCount(everyEntry.length);
	// A token that the parser makes up to finish a cut-off text can stand after the last line break.
	for (const entry of everyEntry) entry.endLine = Math.min(entry.endLine, lines);
	for (const entry of entries.filter(({ kind }) => kind === "comment")) {
		entry.signature = `comment: ${firstWords(text, entry.source.from, entry.source.to)}`;
		entry.brief = entry.signature;
	}
	const doubt = doubtAbout(syntaxErrors, lines, language);
	return doubt ? { lines, entries, doubt, damagedLines: syntaxErrors.lines.size } : { lines, entries };
}

/** Builds the outline from one parse of the whole text. Tests compare `buildOutline` with this function. */
export const referenceOutline = (
	text: string,
	language: LoadedLanguage,
	allowedMs = Number.POSITIVE_INFINITY,
): OutlineWithoutText => outlineBy(collectFromWholeText, text, language, allowedMs);

/** Throws an `OutlineError`. A grammar can also loop for ever, so only the worker calls this function. */
export const buildOutline = (
	text: string,
	language: LoadedLanguage,
	allowedMs = Number.POSITIVE_INFINITY,
): OutlineWithoutText => outlineBy(collectEvenIfCutOff, text, language, allowedMs);
