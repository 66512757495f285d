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

export function languageOfFile(path: string): Language | undefined {
	const extension = extname(path).toLowerCase();
	return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}

/** By its id or by one of its extensions: `python`, `py` or `.py`. */
export function languageNamed(name: string): Language | undefined {
	const wanted = name.toLowerCase().replace(/^\./, "");
	return LANGUAGES.find(({ id, extensions }) => id === wanted || extensions.includes(`.${wanted}`));
}
