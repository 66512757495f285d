// From source code to its outline. This runs in the worker.
import { countLines } from "../text/index.ts";
import { collectEntries, type Walk } from "./entries/collect-entries.ts";
import { firstWords } from "./entries/signature.ts";
import { allEntries, allSymbols, checkEntryCount, type Entry, type OutlineWithoutText } from "./model/entry.ts";
import type { LoadedLanguage } from "./parse/grammars.ts";
import { type Parsing, withParsing } from "./parse/with-parsing.ts";
import { shortenSource, wronglyCutBodies } from "./prescan/index.ts";
import { missingClosers } from "./recovery/close-brackets.ts";
import { bestTree, type Damage, doubtAbout, errorFreeTree, type Parsed, treeDespiteErrors } from "./recovery/damage.ts";
import { isolateErrors } from "./recovery/isolate-errors.ts";

/**
 * How often a text is shortened and parsed again. Each round puts back one more level of what only looked like a
 * function's body, such as nested test suites.
 */
const MAX_ROUNDS = 8;

interface Collected {
	entries: Entry[];
	damage: Damage;
}

/** Gives a text's tree, or nothing to give up. */
type Parse = (text: string) => (Parsed & Pick<Walk, "failedStatements">) | undefined;

function collectFromTree(
	text: string,
	{ root, damage }: Parsed,
	language: LoadedLanguage,
	parsing: Parsing,
): Collected {
	return { entries: collectEntries({ language, text, parsing, unreadRanges: [] }, root), damage };
}

const collectFromWholeText = (text: string, language: LoadedLanguage, parsing: Parsing): Collected =>
	collectFromTree(text, bestTree(language, text, parsing), language, parsing);

/** The entries, from a parse of the text without its bodies and comments. Nothing if the scan or `parse` gives up. */
function collectFromShortened(
	source: string,
	parse: Parse,
	language: LoadedLanguage,
	parsing: Parsing,
): Collected | undefined {
	const keptBodies = new Set<number>();
	for (let round = 0; round < MAX_ROUNDS; round++) {
		const shortened = shortenSource(source, language, keptBodies);
		const parsed = shortened && parse(shortened.parserText);
		if (!parsed) return undefined;
		const { text, parserText, originalOffset } = shortened;
		const walk: Walk = {
			language,
			text,
			parserText,
			parsing,
			failedStatements: parsed.failedStatements,
			unreadRanges: [],
		};
		const entries = collectEntries(walk, parsed.root);
		const wrong = wronglyCutBodies(shortened, walk.unreadRanges);
		for (const from of wrong) keptBodies.add(from);
		if (wrong.length > 0) continue;
		for (const { source: place } of allEntries(entries))
			[place.from, place.to] = [originalOffset(place.from), originalOffset(place.to)];
		return { entries, damage: parsed.damage };
	}
	return undefined;
}

/** Tries the cheapest way first, and a costlier one only while the tree has errors. */
function collectByFastPath(source: string, language: LoadedLanguage, parsing: Parsing): Collected {
	const read = (parse: Parse) => collectFromShortened(source, parse, language, parsing);
	const clean = (text: string) => errorFreeTree(language, text, parsing);
	const recovered = (text: string) => treeDespiteErrors(language, text, parsing);
	// In a language with macros most files have errors, and parsing the whole text would only find more of them.
	if (language.guessRole)
		return (
			read((text) => clean(text) ?? isolateErrors(text, language, parsing)) ??
			collectFromWholeText(source, language, parsing)
		);

	const shortened = read(clean);
	if (shortened) return shortened;
	// The scan may have caused the errors by a wrong cut, so the uncut text gets its chance.
	const wholeTree = clean(source);
	if (wholeTree) return collectFromTree(source, wholeTree, language, parsing);
	const recoveredByParser = read(recovered) ?? collectFromWholeText(source, language, parsing);
	const isolated = read((text) => isolateErrors(text, language, parsing, recoveredByParser.damage));
	return isolated && allSymbols(isolated.entries).length > allSymbols(recoveredByParser.entries).length
		? isolated
		: recoveredByParser;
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
function collectEvenIfCutOff(source: string, language: LoadedLanguage, parsing: Parsing): Collected {
	const asItIs = collectByFastPath(source, language, parsing);
	const closers = asItIs.damage.lines.size > 1 && language.braces && missingClosers(source, language.braces.lexer);
	if (!closers) return asItIs;
	const parse: Parse = (text) => errorFreeTree(language, text, parsing) ?? isolateErrors(text, language, parsing);
	const closed = collectFromShortened(source + closers, parse, language, parsing);
	if (!closed || closed.damage.lines.size >= asItIs.damage.lines.size) return asItIs;
	const entries = endingAt(source.trimEnd().length, closed.entries);
	const losesSymbols = allSymbols(entries).length < allSymbols(asItIs.entries).length;
	return losesSymbols ? asItIs : { entries, damage: { ...closed.damage, unclosed: true } };
}

function outlineBy(read: typeof collectFromWholeText, text: string, language: LoadedLanguage): OutlineWithoutText {
	const { entries, damage } = withParsing(language, (parsing) =>
		read(language.preprocess?.(text) ?? text, language, parsing),
	);
	const [lines, everyEntry] = [countLines(text), allEntries(entries)];
	checkEntryCount(everyEntry.length);
	// A token that the parser makes up to finish a cut-off text can stand after the last line break.
	for (const entry of everyEntry) entry.endLine = Math.min(entry.endLine, lines);
	for (const entry of entries.filter(({ kind }) => kind === "comment")) {
		entry.signature = `comment: ${firstWords(text, entry.source.from, entry.source.to)}`;
		entry.brief = entry.signature;
	}
	return { lines, entries, doubt: doubtAbout(damage, lines, language) };
}

/** From one parse of the whole text. It is the reference that `buildOutline` is tested against. */
export const referenceOutline = (text: string, language: LoadedLanguage): OutlineWithoutText =>
	outlineBy(collectFromWholeText, text, language);

/** Throws an `OutlineError`. It may also never return, so only the worker calls it. */
export const buildOutline = (text: string, language: LoadedLanguage): OutlineWithoutText =>
	outlineBy(collectEvenIfCutOff, text, language);
