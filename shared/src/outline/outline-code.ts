import { countLines, hashText } from "../text/index.ts";
import { collectEntries, type Walk } from "./entries/collect-entries.ts";
import { firstWords } from "./entries/signature.ts";
import { outlineCache } from "./model/cache.ts";
import { allEntries, allSymbols, type Entry, type Outline, OutlineError } from "./model/entry.ts";
import type { LoadedLanguage } from "./parse/grammars.ts";
import { type Parsing, withParsing } from "./parse/with-parsing.ts";
import { slim, unconfirmed } from "./prescan/index.ts";
import { bestTree, cleanTree, type Damage, doubtAbout, mendedTree, type Parsed } from "./recovery/damage.ts";
import { isolate } from "./recovery/isolate-errors.ts";

const MAX_CHARS = 5 * 1024 * 1024;
/** Each round opens one more level of what only looked like a function's body, such as nested test suites. */
const MAX_ROUNDS = 8;

interface Reading {
	entries: Entry[];
	damage: Damage;
}

/** Gives a text's tree, or nothing to give up. */
type Parse = (text: string) => (Parsed & Pick<Walk, "setAside">) | undefined;

function readTree(text: string, { root, damage }: Parsed, language: LoadedLanguage, parsing: Parsing): Reading {
	return { entries: collectEntries({ language, text, parsing, hidden: [] }, root), damage };
}

const readWhole = (text: string, language: LoadedLanguage, parsing: Parsing): Reading =>
	readTree(text, bestTree(language, text, parsing), language, parsing);

/** Without bodies and comments. Nothing if the scan or `parse` gives up. */
function readSlimmed(source: string, parse: Parse, language: LoadedLanguage, parsing: Parsing): Reading | undefined {
	const kept = new Set<number>();
	for (let round = 0; round < MAX_ROUNDS; round++) {
		const slimmed = parsing.scan(source, (text) => slim(text, language, kept));
		const parsed = slimmed && parse(slimmed.hollowed);
		if (!parsed) return undefined;
		const { text, hollowed, original } = slimmed;
		const walk: Walk = { language, text, hollowed, parsing, setAside: parsed.setAside, hidden: [] };
		const entries = collectEntries(walk, parsed.root);
		const wrong = unconfirmed(slimmed, walk.hidden);
		for (const from of wrong) kept.add(from);
		if (wrong.length > 0) continue;
		for (const { source: place } of allEntries(entries))
			[place.from, place.to] = [original(place.from), original(place.to)];
		return { entries, damage: parsed.damage };
	}
	return undefined;
}

function readQuickly(source: string, language: LoadedLanguage, parsing: Parsing): Reading {
	const read = (parse: Parse) => readSlimmed(source, parse, language, parsing);
	const clean = (text: string) => cleanTree(language, text, parsing);
	const recovered = (text: string) => mendedTree(language, text, parsing);
	// Where macros are usual, so are errors, and the whole text only has more of them.
	if (language.guess)
		return read((text) => clean(text) ?? isolate(text, language, parsing)) ?? readWhole(source, language, parsing);

	const slimmed = read(clean);
	if (slimmed) return slimmed;
	// The errors may be the scan's doing.
	const whole = clean(source);
	if (whole) return readTree(source, whole, language, parsing);
	const usual = read(recovered) ?? readWhole(source, language, parsing);
	const isolated = read((text) => isolate(text, language, parsing, usual.damage));
	return isolated && allSymbols(isolated.entries).length > allSymbols(usual.entries).length ? isolated : usual;
}

function outlineBy(read: typeof readWhole, text: string, language: LoadedLanguage): Outline {
	const { entries, damage } = withParsing(language, (parsing) =>
		read(language.prepare ? parsing.scan(text, language.prepare) : text, language, parsing),
	);
	for (const entry of entries.filter(({ kind }) => kind === "comment")) {
		entry.signature = `comment: ${firstWords(text, entry.source.from, entry.source.to)}`;
		entry.brief = entry.signature;
	}
	const lines = countLines(text);
	return { text, lines, entries, doubt: doubtAbout(damage, lines, language) };
}

/** From one parse of the whole text. It is the reference that `outlineCode` is tested against. */
export const referenceOutline = (text: string, language: LoadedLanguage): Outline =>
	outlineBy(readWhole, text, language);

/** The outline of source code, from the cache when this text was seen lately. Throws an `OutlineError`. */
export function outlineCode(text: string, language: LoadedLanguage): Outline {
	if (text.length > MAX_CHARS) throw new OutlineError("it is over 5 MB");
	return outlineCache.get(`${language.id}:${hashText(text)}`, () => outlineBy(readQuickly, text, language));
}
