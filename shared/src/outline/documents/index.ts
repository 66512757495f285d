// Outlines of documents. They are a subpath of their own, so that only the packages that want them bundle their parsers.
import { extname } from "node:path";
import { hashText } from "../../text/index.ts";
import { outlineCache } from "../model/cache.ts";
import { type Outline, OutlineError } from "../model/entry.ts";
import { createParserThread } from "../thread/parser-thread.ts";
import type { DocumentJobs } from "./document-worker.ts";

/** These parsers read the whole text, and a document within its size limit can take seconds. */
const ALLOWED_SECONDS = 5;

export interface DocumentFormat {
	name: string;
	extensions: string[];
	/** A larger text would only run into the deadline, so it is refused at once. */
	maxMegabytes: number;
}

const FORMATS: DocumentFormat[] = [
	{ name: "Markdown", extensions: [".md", ".markdown", ".mdx"], maxMegabytes: 5 },
	{ name: "JSON", extensions: [".json", ".jsonc"], maxMegabytes: 5 },
	{ name: "YAML", extensions: [".yaml", ".yml"], maxMegabytes: 1 },
	{ name: "TOML", extensions: [".toml"], maxMegabytes: 1 },
];

const thread = createParserThread<DocumentJobs>(new URL("./document-worker.ts", import.meta.url));

export const formatOfFile = (path: string): DocumentFormat | undefined =>
	FORMATS.find(({ extensions }) => extensions.includes(extname(path).toLowerCase()));

/** The headings or keys of a document. Rejects with an `OutlineError`, or with the reason of its signal. */
export async function outlineDocument(text: string, format: DocumentFormat, signal?: AbortSignal): Promise<Outline> {
	const { name, maxMegabytes } = format;
	if (text.length > maxMegabytes * 1024 * 1024) throw new OutlineError(`${name} over ${maxMegabytes} MB is not parsed`);
	const key = `${name}:${hashText(text)}`;
	const cached = outlineCache.get(key);
	if (cached) return cached;
	const timeLimit = {
		ms: ALLOWED_SECONDS * 1000,
		failure: `parsing it as ${name} took more than ${ALLOWED_SECONDS} s`,
	};
	const parsed = await thread.run({ parserId: name, name: "outline", input: text, key, timeLimit }, signal);
	return outlineCache.keep(key, { text, ...parsed });
}
