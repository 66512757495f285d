// From source code to its outline. This runs in the worker.
import { countLines } from "../text/index.ts";
import { collectEntries } from "./entries/collect-entries.ts";
import { firstWords } from "./entries/signature.ts";
import type { Walk } from "./entries/walk.ts";
import { openLongBodies } from "./layout/open-long-bodies.ts";
import { allEntries, allSymbols, checkEntryCount, type Entry, type OutlineWithoutText } from "./model/entry.ts";
import { createSource, type Source } from "./model/source.ts";
import { allowedMsFor } from "./parse/deadline.ts";
import type { LoadedLanguage } from "./parse/grammars.ts";
import { type Parsing, withParsing } from "./parse/with-parsing.ts";
import { applyCuts } from "./prescan/cuts.ts";
import { shortenSource, wronglyCut } from "./prescan/index.ts";
import { missingClosers } from "./recovery/close-brackets.ts";
import { bestTree, type Damage, doubtAbout, errorFreeTree, type Parsed, treeDespiteErrors } from "./recovery/damage.ts";
import { isolateErrors } from "./recovery/isolate-errors.ts";
import { markSwallowed } from "./recovery/mark-swallowed.ts";

/**
 * How often a text is shortened and parsed again. Each round puts back one more level of what only looked like a
 * function's body, such as nested test suites.
 */
const MAX_ROUNDS = 8;

interface Collected {
	entries: Entry[];
	damage: Damage;
}

type Tree = Parsed & Pick<Walk, "failedStatements">;

/** Gives a text's tree, or nothing to give up. */
type Parse = (text: string) => Tree | undefined;

/** For a tree of the whole source. */
function collectFromTree(source: Source, tree: Tree, language: LoadedLanguage, parsing: Parsing): Collected {
	const { root, damage, failedStatements } = tree;
	const walk = { ...applyCuts(source, []), language, source, parsing, failedStatements, unreadRanges: [] };
	return { entries: collectEntries(walk, root), damage };
}

const collectFromWholeText = (source: Source, language: LoadedLanguage, parsing: Parsing): Collected =>
	collectFromTree(source, bestTree(language, source.text, parsing), language, parsing);

/**
 * The entries, from a parse of what the scan leaves of the text. Nothing if the scan or `parse` gives up. Errors are
 * placed by their lines, so a parse that allows them needs `keepsLines`.
 */
function collectFromShortened(
	source: Source,
	parse: Parse,
	language: LoadedLanguage,
	parsing: Parsing,
	keepsLines = true,
): Collected | undefined {
	const kept = new Set<number>();
	for (let round = 0; round < MAX_ROUNDS; round++) {
		const shortened = shortenSource(source, language, kept, keepsLines);
		const parsed = shortened && parse(shortened.text);
		if (!parsed) return undefined;
		const { failedStatements } = parsed;
		const walk: Walk = { ...shortened, language, source, parsing, failedStatements, unreadRanges: [] };
		const entries = collectEntries(walk, parsed.root);
		const wrong = wronglyCut(shortened, walk.unreadRanges);
		if (wrong.length === 0) return { entries, damage: parsed.damage };
		for (const offset of wrong) kept.add(offset);
	}
	return undefined;
}

/** Tries the cheapest way first, and a costlier one only while the tree has errors. */
function collectByFastPath(source: Source, language: LoadedLanguage, parsing: Parsing): Collected {
	const read = (parse: Parse) => collectFromShortened(source, parse, language, parsing);
	const clean = (text: string) => errorFreeTree(language, text, parsing);
	const recovered = (text: string) => treeDespiteErrors(language, text, parsing);
	// In a language with macros most files have errors, and parsing the whole text would only find more of them.
	if (language.guessRole)
		return (
			read((text) => clean(text) ?? isolateErrors(text, language, parsing)) ??
			collectFromWholeText(source, language, parsing)
		);

	const shortened = collectFromShortened(source, clean, language, parsing, false);
	if (shortened) return shortened;
	// The scan may have caused the errors by a wrong cut, so the uncut text gets its chance.
	const wholeTree = clean(source.text);
	if (wholeTree) return collectFromTree(source, wholeTree, language, parsing);
	const recoveredByParser = read(recovered) ?? collectFromWholeText(source, language, parsing);
	const isolate = (text: string) => isolateErrors(text, language, parsing);
	// Where the scan gave up on the braces, they would not tell the statements apart either.
	const isolated =
		read(isolate) ??
		(language.braces ? recoveredByParser : collectFromTree(source, isolate(source.text), language, parsing));
	// With as many symbols, isolating is better: it lists what it set aside.
	const losesSymbols = allSymbols(isolated.entries).length < allSymbols(recoveredByParser.entries).length;
	return losesSymbols ? recoveredByParser : isolated;
}

/** The entries of a text that was parsed with more after its end, cut back to the text itself. */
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
 * A half-typed file ends inside a block, and some grammars then lose the class around it. With its brackets closed it
 * often parses. That reading is taken if it has fewer errors and loses no symbol, and it still carries a warning.
 */
function collectEvenIfCutOff(source: Source, language: LoadedLanguage, parsing: Parsing): Collected {
	const asItIs = collectByFastPath(source, language, parsing);
	const closers = asItIs.damage.lines.size > 1 && language.braces && missingClosers(source.text, language.braces.lexer);
	if (!closers) return asItIs;
	const parse: Parse = (text) => errorFreeTree(language, text, parsing) ?? isolateErrors(text, language, parsing);
	const closed = collectFromShortened(createSource(source.text + closers, language.naming), parse, language, parsing);
	if (!closed || closed.damage.lines.size >= asItIs.damage.lines.size) return asItIs;
	const entries = endingAt(source.text.trimEnd().length, closed.entries);
	const losesSymbols = allSymbols(entries).length < allSymbols(asItIs.entries).length;
	return losesSymbols ? asItIs : { entries, damage: { ...closed.damage, unclosed: true } };
}

function outlineBy(read: typeof collectFromWholeText, text: string, language: LoadedLanguage): OutlineWithoutText {
	const { entries, damage } = withParsing(language, allowedMsFor(text), (parsing) => {
		const source = createSource(language.preprocess?.(text) ?? text, language.naming);
		const collected = read(source, language, parsing);
		markSwallowed(collected.entries, collected.damage, source.text, language);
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
	const doubt = doubtAbout(damage, lines, language);
	return doubt ? { lines, entries, doubt, damagedLines: damage.lines.size } : { lines, entries };
}

/** From one parse of the whole text. It is the reference that `buildOutline` is tested against. */
export const referenceOutline = (text: string, language: LoadedLanguage): OutlineWithoutText =>
	outlineBy(collectFromWholeText, text, language);

/** Throws an `OutlineError`. It may also never return, so only the worker calls it. */
export const buildOutline = (text: string, language: LoadedLanguage): OutlineWithoutText =>
	outlineBy(collectEvenIfCutOff, text, language);
