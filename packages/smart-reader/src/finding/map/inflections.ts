// The index stems every word in Latin letters as English, since a word does not tell its language. So a word of the query
// that no file has is looked for with the other endings that it can have in other languages.
import { stemmer as dutch } from "@orama/stemmers/dutch";
import { stemmer as french } from "@orama/stemmers/french";
import { stemmer as german } from "@orama/stemmers/german";
import { stemmer as italian } from "@orama/stemmers/italian";
import { stemmer as portuguese } from "@orama/stemmers/portuguese";
import { stemmer as spanish } from "@orama/stemmers/spanish";
import type { Store } from "../store/store.ts";
import type { Query } from "./query.ts";

const STEMMERS = [german, french, spanish, portuguese, italian, dutch];
/** Shorter stems are too often shared by unrelated words. */
const LEAST_STEM_CHARS = 5;
const MAX_FORMS = 3;

function formsOf(term: string, store: Store): string[] {
	const forms = STEMMERS.flatMap((stemOf) => {
		const stem = stemOf(term);
		const alike = stem.length >= LEAST_STEM_CHARS ? store.termsStartingWith(stem) : [];
		return alike.filter((other) => other === stem || stemOf(other) === stem);
	});
	return [...new Set(forms)].filter((form) => form !== term).slice(0, MAX_FORMS);
}

/** `isFound` tells whether a file that `read` delivers has a term. */
export async function withInflections(query: Query, store: Store, isFound: (term: string) => Promise<boolean>) {
	const terms = new Map(query.terms);
	const words = [...query.words];
	for (const [index, word] of query.words.entries()) {
		const [term] = word.parts;
		if (!term || word.parts.length > 1 || !/^[a-z]+$/.test(term) || (await isFound(term))) continue;
		const forms = [];
		for (const form of formsOf(term, store)) if (await isFound(form)) forms.push(form);
		for (const form of forms) terms.set(form, terms.get(term) ?? 1);
		if (forms.length > 0) words[index] = { ...word, parts: forms, whole: forms };
	}
	return { ...query, terms, words };
}
