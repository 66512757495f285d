import { extname } from "node:path";
import { bash } from "./bash.ts";
import { c, cpp } from "./c.ts";
import { svelte, vue } from "./components.ts";
import { csharp } from "./csharp.ts";
import { css } from "./css.ts";
import { dart } from "./dart.ts";
import { elixir } from "./elixir.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import { kotlin } from "./kotlin.ts";
import type { Language } from "./language.ts";
import { lua } from "./lua.ts";
import { notebook } from "./notebook.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { scala } from "./scala.ts";
import { sql } from "./sql.ts";
import { swift } from "./swift.ts";
import { tsx, typescript } from "./typescript.ts";
import { zig } from "./zig.ts";

export const LANGUAGES: readonly Language[] = [
	...[typescript, tsx, javascript, python, rust, go, java],
	...[c, cpp, csharp, ruby, php, kotlin, bash],
	...[swift, scala, dart, lua, elixir, zig, vue, svelte, css, sql, notebook],
];

export const LANGUAGE_NAMES = LANGUAGES.map(({ name }) => name).join(", ");

const DIALECT_SNIFF_CHARS = 100_000;

/** Group 1 is the interpreter: `python3` in `#!/usr/bin/python3` or `#!/usr/bin/env -S python3 -u`. */
const SHEBANG = /^\uFEFF?#![ \t]*(?:\S*\/)?(?:env(?:[ \t]+(?:-\S+|\w+=\S*))*[ \t]+)?(\S+)/;

/** The language that the text is really in, such as C++ for a `.h` file with a class. Otherwise `language` itself. */
export const dialectOf = (language: Language, text: string): Language =>
	LANGUAGES.find(({ id }) => language.dialects?.[id]?.test(text.slice(0, DIALECT_SNIFF_CHARS))) ?? language;

/** By its extension, or without one by its shebang. */
export function languageOfFile(path: string, text = ""): Language | undefined {
	const extension = extname(path).toLowerCase();
	const program = extension ? undefined : SHEBANG.exec(text.slice(0, 256))?.[1];
	const language = LANGUAGES.find(({ extensions, interpreters }) =>
		program ? interpreters?.test(program) : extensions.includes(extension),
	);
	return language && !language.unsupportedDialect?.test(text) ? dialectOf(language, text) : undefined;
}

/** By its id, its name or one of its extensions: `cpp`, `C++` or `.cc`. */
export function languageNamed(name: string): Language | undefined {
	const wanted = name.toLowerCase().replace(/^\./, "");
	return LANGUAGES.find(
		(each) => [each.id, each.name.toLowerCase()].includes(wanted) || each.extensions.includes(`.${wanted}`),
	);
}
