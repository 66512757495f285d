// The stem of a word, without accents. The stemmer is chosen by the word's writing system: Russian for Cyrillic, say.
import { stemmer as arabic } from "@orama/stemmers/arabic";
import { stemmer as greek } from "@orama/stemmers/greek";
import { stemmer as hindi } from "@orama/stemmers/indian";
import { stemmer as russian } from "@orama/stemmers/russian";
import { deburr } from "es-toolkit/string";
import { stemmer as english } from "stemmer";

const BY_SCRIPT: [script: RegExp, stem: (word: string) => string][] = [
	[/^\p{Script=Cyrillic}/u, (word) => russian(word.replaceAll("ё", "е"))],
	[/^\p{Script=Greek}/u, (word) => greek(deburr(word))],
	[/^\p{Script=Arabic}/u, arabic],
	[/^\p{Script=Devanagari}/u, hindi],
	[/^\p{Script=Latin}/u, (word) => english(deburr(word))],
];

export const isAscii = (text: string): boolean => !/[\u0080-\uFFFF]/.test(text);

export function stemOf(word: string): string {
	if (isAscii(word)) return english(word);
	const lower = word.toLowerCase();
	return BY_SCRIPT.find(([script]) => script.test(lower))?.[1](lower) || lower;
}
