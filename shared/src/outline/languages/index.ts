import { extname } from "node:path";
import type { Language } from "../language.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";
import { tsx, typescript } from "./typescript.ts";

export const LANGUAGES: readonly Language[] = [typescript, tsx, javascript, python, rust, go, java];

export const LANGUAGE_NAMES = LANGUAGES.map(({ name }) => name).join(", ");

/** A pragma stands in the comments that open a file, possibly under a licence. */
const PRAGMA_CHARS = 2000;

/** The language that the text is really in, where that differs from what its file's name says. */
export function dialectOf(language: Language, text: string): Language {
	const start = text.slice(0, PRAGMA_CHARS);
	return LANGUAGES.find(({ id }) => language.dialects?.[id]?.test(start)) ?? language;
}

export function languageOfFile(path: string, text = ""): Language | undefined {
	const extension = extname(path).toLowerCase();
	const language = LANGUAGES.find(({ extensions }) => extensions.includes(extension));
	return language && dialectOf(language, text);
}

/** By its id or by one of its extensions: `python`, `py` or `.py`. */
export function languageNamed(name: string): Language | undefined {
	const wanted = name.toLowerCase().replace(/^\./, "");
	return LANGUAGES.find(({ id, extensions }) => id === wanted || extensions.includes(`.${wanted}`));
}
