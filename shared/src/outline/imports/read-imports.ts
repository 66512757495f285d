// A file's imports, also those inside its functions, which an outline does not look into.
import { type Literal, literalAt } from "../references/literals.ts";
import {
	allOf,
	type Binding,
	type Import,
	type ImportForm,
	named,
	namesInList,
	wholeModule,
	withoutComments,
} from "./import.ts";
import { FROM_NAMED_MODULE, JAVASCRIPT } from "./javascript.ts";
import { RUST } from "./rust.ts";

const MAX_IMPORTS = 20_000;

const PYTHON: ImportForm[] = [
	{
		pattern:
			// `from a import *`, `from a import (b, c)` and `from a import b, c`, or Cython's `cimport`
			/\bfrom[ \t]{1,80}([\w.]{1,400})[ \t]{1,80}c?import[ \t]{0,80}(?:(\*)|\(((?:[^()#]|#[^\n]*\n){0,20000})\)|((?:[^\n\\;#]|\\\r?\n){1,20000}))/g,
		read: ([module = "", star, inBrackets, list = ""]) =>
			star ? [allOf(module)] : namesInList(module, inBrackets ?? list),
	},
	{
		// `import a.b, c as d` at the start of a statement
		pattern: /\bimport(?<=(?:^|[\n:;])[ \t]{0,80}import)[ \t]([\w., \t]{1,2000})/g,
		read: ([list = ""]) =>
			list.split(",").map((item) => {
				const [module = "", , as] = item.trim().split(/\s+/);
				// `import a.b` gives a name to `a` alone.
				const [outermost = ""] = module.split(".");
				return as ? wholeModule(module, as) : wholeModule(outermost, outermost);
			}),
	},
];

const GO: ImportForm[] = [
	{
		// `import a "b/c"`, or several in `import ( … )`. Without a name, `b/c/v2` is known as `c`.
		pattern: /\bimport\s{0,80}(\((?:[^()/]|\/\/[^\n]*\n|\/(?!\/)){0,20000}\)|[\w.]{0,80} ?"[^"\n]{1,400}")/g,
		read: ([list = ""]) =>
			[...withoutComments(list).matchAll(/(?:([\w.]{1,80}) )?"([^"\n]{1,400})"/g)].map(([, as, module = ""]) => {
				const usualName = /(\w+)(?:[./]v\d+)?$/.exec(module.replace(/[./]v\d+$/, ""))?.[1] ?? module;
				return as === "." ? allOf(module) : wholeModule(module, as ?? usualName);
			}),
	},
];

/** `a.b.C`, where the last part is a name, `*` or Scala's `_`. */
function dottedPath(path: string, as?: string): Binding[] {
	const parts = path.split(/[.\\]/).filter(Boolean);
	const name = parts.pop();
	if (!name || parts.length === 0) return [];
	return [name === "*" || name === "_" ? allOf(parts.join(".")) : named(parts.join("."), name, as)];
}

/** For a pattern with the group `module`, and the group `as` if the module can be given a name. */
const moduleIn = (pattern: RegExp): ImportForm => ({
	pattern,
	read: (_, { module = "", as }) => [as ? wholeModule(module, as) : allOf(module)],
});

const FORMS: Record<string, ImportForm[]> = {
	javascript: JAVASCRIPT,
	python: PYTHON,
	rust: RUST,
	go: GO,
	java: [
		{
			pattern: /\bimport (?:static )?([\w.*]{1,400})(?:\{([^{}]{0,20000})\}| as (\w{1,200}))?/g,
			read: ([path = "", list, as]) =>
				list ? namesInList(path.slice(0, -1), list.replaceAll("=>", "as")) : dottedPath(path, as),
		},
	],
	csharp: [
		{
			pattern: /\busing (?:static )?(?:(\w{1,200}) ?= ?)?([\w.]{1,400});/g,
			read: ([as, path = ""]) => (as ? dottedPath(path, as) : [allOf(path)]),
		},
	],
	php: [
		{
			pattern: /\buse (?:function |const )?([\w\\]{1,400})(?:\{([^{}]{0,20000})\}| as (\w{1,200}))?;/g,
			read: ([path = "", list, as]) =>
				list ? namesInList(path.split("\\").filter(Boolean).join("."), list) : dottedPath(path, as),
		},
		moduleIn(/\b(?:require|include)(?:_once)?\b[^"'\n;]{0,80}["'](?<module>[^"'\n]{1,400})["']/g),
	],
	c: [moduleIn(/#[ \t]{0,80}(?:include|import)[ \t]{0,80}["<](?<module>[^">\n]{1,400})[">]/g)],
	ruby: [moduleIn(/\brequire(?:_relative)?[ (]["'](?<module>[^"'\n]{1,400})["']/g)],
	dart: [
		moduleIn(/\b(?:import|export|part(?: of)?) ["'](?!dart:)(?<module>[^"'\n]{1,400})["'](?: as (?<as>\w{1,200}))?/g),
	],
	elixir: [
		{
			pattern: /\b(alias|import|use) ([A-Z][\w.]{0,400})(?:\{([^{}]{0,2000})\}|, as: (\w{1,200}))?/g,
			read: ([verb, start = "", list, as]) =>
				(list?.match(/[\w.]+/g) ?? [""])
					.map((rest) => start + rest)
					.map((module) => (verb === "alias" ? wholeModule(module, as ?? module.replace(/.*\./, "")) : allOf(module))),
		},
	],
	lua: [moduleIn(/\b(?:local (?<as>\w{1,200}) = )?require ?\(?["'](?<module>[^"'\n]{1,400})["']/g)],
	zig: [moduleIn(/(?:\bconst (?<as>\w{1,200}) = )?@import\("(?<module>[^"\n]{1,400})"/g)],
	css: [moduleIn(/@import (?:url\()?["'](?<module>[^"'\n]{1,400})["']/g)],
	bash: [moduleIn(/(?:\bsource|(?<!\S)\.) [^\n;&|]{0,200}?(?<module>[\w.-]{1,200}\.(?:ba)?sh)\b/g)],
};

function readForms(text: string, forms: readonly ImportForm[], literals: readonly Literal[]): Import[] {
	const imports: Import[] = [];
	for (const { pattern, read } of forms) {
		pattern.lastIndex = 0;
		for (let match = pattern.exec(text); match && imports.length < MAX_IMPORTS; match = pattern.exec(text)) {
			const literal = literalAt(literals, match.index);
			if (literal) {
				// A match that starts in a comment may have run on over a real statement.
				pattern.lastIndex = literal.to;
				continue;
			}
			const place = { from: match.index, to: match.index + match[0].length };
			for (const binding of read(match.slice(1), match.groups ?? {})) imports.push({ ...binding, ...place });
		}
	}
	return imports;
}

/** In the order of the text. */
export function readImports(text: string, family: string, literals: readonly Literal[]): Import[] {
	const imports = readForms(text, FORMS[family] ?? [], literals);
	// In JavaScript, `const { b } = a` imports `b` too if the variable `a` holds an imported module.
	const modulesByVariable = new Map(
		imports.flatMap(({ kind, as, module }) => (kind === "module" ? [[as, module]] : [])),
	);
	const mayTakeMembers = family === "javascript" && modulesByVariable.size > 0;
	const takenMembers = mayTakeMembers ? readForms(text, FROM_NAMED_MODULE, literals) : [];
	for (const each of takenMembers) {
		const module = modulesByVariable.get(each.module);
		if (module) imports.push({ ...each, module });
	}
	return imports.sort((a, b) => a.from - b.from);
}
