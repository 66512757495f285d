// Outlines of documents. They are a subpath of their own, so that only the packages that want them bundle their parsers.
import { extname } from "node:path";
import { countLines, hashText, messageOf } from "../../text/index.ts";
import { outlineCache } from "../model/cache.ts";
import { type Outline, OutlineError } from "../model/entry.ts";
import { entriesOf, type ReadSections } from "./format.ts";

export interface DocumentFormat {
	name: string;
	extensions: string[];
	/** These parsers cannot be stopped once started, so size stands in for a deadline. */
	maxMegabytes: number;
	load(): Promise<{ readSections: ReadSections }>;
}

const FORMATS: DocumentFormat[] = [
	{ name: "Markdown", extensions: [".md", ".markdown", ".mdx"], maxMegabytes: 5, load: () => import("./markdown.ts") },
	{ name: "JSON", extensions: [".json", ".jsonc"], maxMegabytes: 5, load: () => import("./json.ts") },
	{ name: "YAML", extensions: [".yaml", ".yml"], maxMegabytes: 1, load: () => import("./yaml.ts") },
	{ name: "TOML", extensions: [".toml"], maxMegabytes: 1, load: () => import("./toml.ts") },
];

export const formatOfFile = (path: string): DocumentFormat | undefined =>
	FORMATS.find(({ extensions }) => extensions.includes(extname(path).toLowerCase()));

/** The headings or keys of a document. Throws an `OutlineError`. */
export async function outlineDocument(text: string, { name, maxMegabytes, load }: DocumentFormat): Promise<Outline> {
	if (text.length > maxMegabytes * 1024 * 1024) throw new OutlineError(`${name} over ${maxMegabytes} MB is not parsed`);
	const { readSections } = await load();
	return outlineCache.get(`${name}:${hashText(text)}`, () => {
		try {
			return { text, lines: countLines(text), entries: entriesOf(readSections(text), text) };
		} catch (error) {
			const cause = error instanceof RangeError ? "it is nested too deeply" : messageOf(error);
			throw new OutlineError(`it did not parse as ${name}: ${cause}`);
		}
	});
}
