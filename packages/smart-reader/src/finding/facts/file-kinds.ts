// What a file is, going by its path and its first lines.
import { extname } from "node:path";
import { familyOfLanguage, LANGUAGES } from "@pi-lean/core/outline";

/** A family is languages that use each other's symbols, as C and C++ do. These are the endings with no grammar here. */
const WITHOUT_GRAMMAR: Record<string, string> = {
	javascript: "astro coffee mdx",
	python: "pyx pxd",
	java: "groovy gradle jsp",
	c: "m mm cu cuh s asm inc inl cppm ixx y l",
	csharp: "razor cshtml fs vb",
	ruby: "erb haml",
	css: "scss less",
	other: "erl hs ml clj cljs el jl r pl pm nim proto graphql tf sol zsh fish ps1 html",
};

const FAMILIES = new Map<string, string>();
for (const [family, endings] of Object.entries(WITHOUT_GRAMMAR))
	for (const ending of endings.split(" ")) FAMILIES.set(`.${ending}`, family);
for (const { id, extensions } of LANGUAGES) for (const each of extensions) FAMILIES.set(each, familyOfLanguage(id));

const GENERATED_PATH =
	/(?:^|\/)(?:dist|vendor|third[_-]?party|_*generated_*)\/|[._-](?:min|bundle|pb|pb2|gen|generated|designer)\.\w+$|(?:^|\/|-)lock\.\w+$|\.(?:lock|snap|map|svg)$/i;
const GENERATED_HEADER =
	/^\W*(?:@generated\b|code generated\b|auto-?generated\b|automatically generated\b|generated (?:by|from)\b|this (?:file|code) (?:is|was|has been) (?:auto(?:matically)?[- ]?)?generated\b)|\bDO NOT EDIT\b/im;
const HEADER_CHARS = 1000;
/** Nobody writes lines that are this long on average. */
const MINIFIED_LINE_CHARS = 400;

/** Nothing for a file that is not code by its ending, such as a document. */
export const familyOfPath = (path: string): string | undefined => FAMILIES.get(extname(path).toLowerCase());

export { isTestPath as isTest } from "@pi-lean/core/text";

export const isGenerated = (path: string, text: string, lines: number): boolean =>
	GENERATED_PATH.test(path) ||
	GENERATED_HEADER.test(text.slice(0, HEADER_CHARS)) ||
	text.length > MINIFIED_LINE_CHARS * (lines + 10);

export const looksGenerated = (path: string): boolean => GENERATED_PATH.test(path);

export const isHeader = (path: string): boolean => /\.h\w*$/.test(path);

/** With forward slashes. Empty for a file in the root. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const withoutEnding = (path: string): string => path.replace(/(?:\.d)?\.[\w+]+$/, "");

export const isInFolder = (path: string, folder: string): boolean => folder === "" || path.startsWith(`${folder}/`);
