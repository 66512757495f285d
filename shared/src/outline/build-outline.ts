// From source code to its outline, in the worker. prescan/ cuts function bodies and comments from the text, the grammar
// parses what is left, and entries/ turns the tree into entries. recovery/ deals with syntax errors.
import { countLines } from "../text/index.ts";
import { collectEntries } from "./entries/collect-entries.ts";
import { firstWords } from "./entries/signature.ts";
import type { Walk } from "./entries/walk.ts";
import { openLongBodies } from "./layout/open-long-bodies.ts";
import { allEntries, allSymbols, checkEntryCount, type Entry, type OutlineWithoutText } from "./model/entry.ts";
import { createSource, type Source } from "./model/source.ts";
import type { LoadedLanguage } from "./parse/grammars.ts";
import { type ParseSession, withParseSession } from "./parse/parse-session.ts";
import { applyCuts, type ShortenedSource } from "./prescan/cuts.ts";
import { shortenSource, wronglyCutBodies } from "./prescan/index.ts";
import { missingClosers } from "./prescan/lexer.ts";
import { isolateErrors } from "./recovery/isolate-errors.ts";
import {
	bestTree,
	doubtAbout,
	errorFreeTree,
	type ParsedTree,
	type SyntaxErrors,
	treeDespiteErrors,
} from "./recovery/syntax-errors.ts";
import { warnOfSwallowedStatements } from "./recovery/warn-of-swallowed.ts";

/**
 * How many times a text may be shortened and parsed. Each round restores one more level of blocks that were wrongly cut
 * as function bodies, such as nested test suites.
 */
const MAX_ROUNDS = 8;

interface CollectedEntries {
	entries: Entry[];
	syntaxErrors: SyntaxErrors;
}

/** Returns the text's tree, or undefined to give up. */
type ParseText = (text: string, session: ParseSession) => ParsedTree | undefined;

const isolateIfNeeded: ParseText = (text, session) => errorFreeTree(text, session) ?? isolateErrors(text, session);

const losesSymbols = (entries: Entry[], before: Entry[]): boolean =>
	allSymbols(entries).length < allSymbols(before).length;

function walkTree(tree: ParsedTree, source: Source, shortened: ShortenedSource, session: ParseSession) {
	const { root, syntaxErrors, failedStatements } = tree;
	const walk: Walk = {
		...shortened,
		language: session.language,
		source,
		session,
		failedStatements,
		unlistedRanges: [],
	};
	return { entries: collectEntries(walk, root), syntaxErrors, unlistedRanges: walk.unlistedRanges };
}

const collectFromWhole = (
	source: Source,
	session: ParseSession,
	tree = bestTree(source.text, session),
): CollectedEntries => walkTree(tree, source, applyCuts(source, []), session);

/** Collects the entries from the source without bodies and comments. Undefined if the scan or `parse` gives up. */
function collectFromShortened(source: Source, session: ParseSession, parse: ParseText): CollectedEntries | undefined {
	// Syntax errors are recorded by line number, so a parse that allows errors needs the line breaks of the cut text.
	const allowsErrors = parse !== errorFreeTree;
	const uncutBodies = new Set<number>();
	for (let round = 0; round < MAX_ROUNDS; round++) {
		const shortened = shortenSource(source, session.language, uncutBodies, allowsErrors);
		const tree = shortened && parse(shortened.text, session);
		if (!tree) return undefined;
		const collected = walkTree(tree, source, shortened, session);
		const wrongCuts = wronglyCutBodies(shortened, collected.unlistedRanges);
		if (wrongCuts.length === 0) return collected;
		for (const offset of wrongCuts) uncutBodies.add(offset);
	}
	return undefined;
}

/** Tries a costlier way to parse only while the tree has errors. */
function collectCheapestFirst(source: Source, session: ParseSession): CollectedEntries {
	const { guessRole, braces } = session.language;
	const collectWith = (parse: ParseText) => collectFromShortened(source, session, parse);
	const isCOrCpp = guessRole !== undefined;
	// Macros make most C files fail to parse, and the uncut text would only have more errors.
	if (isCOrCpp) return collectWith(isolateIfNeeded) ?? collectFromWhole(source, session);

	const shortened = collectWith(errorFreeTree);
	if (shortened) return shortened;
	// A wrong cut may have caused the errors, so the uncut text is tried too.
	const wholeTree = errorFreeTree(source.text, session);
	if (wholeTree) return collectFromWhole(source, session, wholeTree);
	const recoveredByParser = collectWith(treeDespiteErrors) ?? collectFromWhole(source, session);
	// Isolation parses each statement alone. In a language with braces, it fails if the braces do not balance. The uncut
	// text then cannot be split into statements either, so the parser's recovery is kept.
	const isolated =
		collectWith(isolateErrors) ??
		(braces ? recoveredByParser : collectFromWhole(source, session, isolateErrors(source.text, session)));
	// When both find as many symbols, isolation is better, because it lists the statements that did not parse.
	return losesSymbols(isolated.entries, recoveredByParser.entries) ? recoveredByParser : isolated;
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
function collectEvenIfUnfinished(source: Source, session: ParseSession): CollectedEntries {
	const { braces, definitionPattern } = session.language;
	const original = collectCheapestFirst(source, session);
	const closers = original.syntaxErrors.lines.size > 1 && braces && missingClosers(source.text, braces.lexer);
	if (!closers) return original;
	const closed = collectFromShortened(createSource(source.text + closers, definitionPattern), session, isolateIfNeeded);
	if (!closed || closed.syntaxErrors.lines.size >= original.syntaxErrors.lines.size) return original;
	const entries = endingAt(source.text.trimEnd().length, closed.entries);
	if (losesSymbols(entries, original.entries)) return original;
	return { entries, syntaxErrors: { ...closed.syntaxErrors, unclosed: true } };
}

/** Throws an `OutlineError`. A grammar can also loop for ever, so only the worker calls this function. */
export function buildOutline(
	text: string,
	language: LoadedLanguage,
	allowedMs = Number.POSITIVE_INFINITY,
	collect = collectEvenIfUnfinished,
): OutlineWithoutText {
	const { entries, syntaxErrors } = withParseSession(language, allowedMs, (session) => {
		const source = createSource(language.preprocess?.(text) ?? text, language.definitionPattern);
		const collected = collect(source, session);
		warnOfSwallowedStatements(collected.entries, collected.syntaxErrors, source.text, language);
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
export const referenceOutline = (text: string, language: LoadedLanguage): OutlineWithoutText =>
	buildOutline(text, language, Number.POSITIVE_INFINITY, collectFromWhole);
