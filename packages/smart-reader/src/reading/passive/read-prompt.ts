// What the user's prompt says about how a file should be shown.
import {
	allSymbols,
	type Entry,
	encloses,
	findSymbol,
	lineCount,
	type Outline,
	outermost,
} from "@pi-lean/core/outline";

/** "in full", "the whole file", "entire parser.ts" or "line by line", but not "full text search". */
const FULL_TEXT =
	/\b(in full(?!-)|in its entirety|(entire|whole|full|complete) (files?|text(?! search)|source|contents?)|(entire|whole) \S+\.[a-z]{1,4}|line by line|every line|verbatim)\b/gi;
/** A negation shortly before a `FULL_TEXT` phrase, in the same clause, as in "no need to read the whole file". */
const NEGATION = /(\b(not|never|no need to|without|avoid|instead of)|n['’]t) [^.,;:!?]{0,30}$/i;
/** Chinese, Japanese, Korean and Thai text, which may touch a symbol's name without a space. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]+/gu;
/** Matches `src/a.ts`, `src/lib/a` and `my-file.ts`, but not `get/set`, which is more likely two names. */
const PATH = /[/\\].*[/\\.]|-.*\./;

/** Common words of prompts. They name a symbol only when written as code: `get`, get(), "the get method". */
const EVERYDAY = new Set(
	(
		"a add all an and any as at by call can change check code create delete do explain file find first fix for from get go " +
		"has help if in is it last line list look make me new next no not now of on one open or read remove run see set " +
		"show some test that the then this to update use what when with write"
	).split(" "),
);

/** A name, or names joined by `.`, `::` or `#`. A path such as src/parse/index.ts matches whole, to be left out. */
const MENTION = /[\p{ID_Continue}$#]+(?:(?:\.|::|[/\\-])[\p{ID_Continue}$#]+)*/gu;
/** What follows a word that is written as code. */
const AS_CODE = /^([`'"(]| (method|function)\b)/;

export function asksForFullText(prompt: string): boolean {
	const text = prompt.replace(/\s+/g, " ");
	return [...text.matchAll(FULL_TEXT)].some(({ index }) => !NEGATION.test(text.slice(Math.max(0, index - 50), index)));
}

function mentionsIn(prompt: string): Set<string> {
	const mentions = new Set<string>();
	// A name may contain `UNSPACED` letters or only touch them, so the prompt is searched both with and without them.
	const text = `${prompt}\n${prompt.replace(UNSPACED, " ")}`;
	for (const { 0: mention, index } of text.matchAll(MENTION)) {
		if (PATH.test(mention)) continue;
		const isCode = AS_CODE.test(text.slice(index + mention.length, index + mention.length + 10));
		for (const name of mention.split(/[/\\-]/)) if (isCode || !EVERYDAY.has(name.toLowerCase())) mentions.add(name);
	}
	return mentions;
}

/** The symbols that the prompt names and whose bodies the outline would hide, in file order. */
export function symbolsNamedIn(prompt: string, outline: Outline): Entry[] {
	const declared = new Set(allSymbols(outline.entries).flatMap(({ path, aliases }) => [path, ...aliases].flat()));
	const named = [...mentionsIn(prompt)].flatMap((mention) => {
		const lastName = mention.split(/\.|::|(?<=[^.])#/).at(-1) ?? mention;
		if (!declared.has(lastName)) return [];
		// `auth.verifyToken` names the method through an instance.
		const { matches } = findSymbol(outline, mention);
		return matches.length > 0 ? matches : findSymbol(outline, lastName).matches;
	});
	// In "verifyToken in AuthService" the class only says where the method is.
	const wanted = named.filter((outer) => outer.members.length === 0 || !named.some((inner) => encloses(outer, inner)));
	// Even of a symbol on one line, the outline hides a function's body, and may shorten a string or a long value.
	const hidesSomething = (entry: Entry) =>
		entry.kind === "function" || lineCount(entry) > 1 || /["'`…]/.test(entry.signature);
	return outermost(wanted.filter(hidesSomething)).sort((a, b) => a.source.from - b.source.from);
}
