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

const FULL_TEXT =
	/\b(in full(?!-)|in its entirety|(entire|whole|full|complete) (files?|text|source|contents?)|line by line|every line|verbatim)\b/i;

/** Words that prompts are made of. They name a symbol only when written as code: `get`, get(), "the get method". */
const EVERYDAY = new Set(
	(
		"a add all an and any as at by call can change check code create delete do explain file find first fix for from get go " +
		"has help if in is it last line list look make me new next no not now of on one open or read remove run see set " +
		"show some test that the then this to update use what when with write"
	).split(" "),
);

/** A name, or names joined by `.`, `::` or `#`. A path such as src/parse/index.ts matches whole, to be left out. */
const MENTION = /[\p{ID_Continue}$#]+(?:(?:\.|::|[/\\-])[\p{ID_Continue}$#]+)*/gu;
const AS_CODE = /^([`'"(]| (method|function)\b)/;

export const asksForFullText = (prompt: string): boolean => FULL_TEXT.test(prompt.replace(/\s+/g, " "));

function mentionsIn(prompt: string): Set<string> {
	const mentions = new Set<string>();
	for (const { 0: mention, index } of prompt.matchAll(MENTION)) {
		const after = prompt.slice(index + mention.length, index + mention.length + 10);
		if (!/[/\\]/.test(mention) && (!EVERYDAY.has(mention.toLowerCase()) || AS_CODE.test(after))) mentions.add(mention);
	}
	return mentions;
}

/** The symbols that the prompt names and whose bodies the outline would hide, in file order. */
export function symbolsNamedIn(prompt: string, outline: Outline): Entry[] {
	const declared = new Set(allSymbols(outline.entries).flatMap(({ path, aliases }) => [path, ...aliases].flat()));
	const named = [...mentionsIn(prompt)].flatMap((mention) => {
		const last = mention.split(/\.|::|(?<=[^.])#/).at(-1) ?? mention;
		if (!declared.has(last)) return [];
		// `auth.verifyToken` names the method through an instance.
		const { matches } = findSymbol(outline, mention);
		return matches.length > 0 ? matches : findSymbol(outline, last).matches;
	});
	// In "verifyToken in AuthService" the class only says where the method is.
	const wanted = named.filter((outer) => outer.members.length === 0 || !named.some((inner) => encloses(outer, inner)));
	const hidesSomething = (entry: Entry) =>
		entry.kind === "function" || lineCount(entry) > 1 || entry.signature.endsWith("…");
	return outermost(wanted.filter(hidesSomething)).sort((a, b) => a.source.from - b.source.from);
}
