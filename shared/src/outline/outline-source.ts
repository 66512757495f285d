// The functions that need source code parsed. The work is done in code-worker.ts, where it can be stopped. Each
// function fails with an `OutlineError`, or with the reason of its abort signal.
import { hashText } from "../text/index.ts";
import type { CodeJobs } from "./code-worker.ts";
import type { Language } from "./languages/language.ts";
import { outlineCache } from "./model/cache.ts";
import { type Entry, entriesAt, indexesOf, type Outline, OutlineError } from "./model/entry.ts";
import { allowedMsFor, describeTimeout } from "./parse/deadline.ts";
import { createParserThread, type JobCall } from "./thread/parser-thread.ts";
import type { FileTypes } from "./types/terms.ts";

const MAX_CHARS = 5 * 1024 * 1024;
/** After its deadline, the worker has this long to give up by itself, which saves starting a new worker. */
const GRACE_MS = 150;

const thread = createParserThread<CodeJobs>(new URL("./code-worker.ts", import.meta.url));

/** The key of a text's outline, for the cache and the worker's queue. Throws if the text is too large to parse. */
function keyOf(text: string, language: Language): string {
	if (text.length > MAX_CHARS) throw new OutlineError("it is over 5 MB");
	return `${language.id}:${hashText(text)}`;
}

/** A job for the worker, which is ended from outside if it does not give up by itself at `input.allowedMs`. */
function jobOf<Name extends keyof CodeJobs>(
	name: Name,
	input: Parameters<CodeJobs[Name]>[1],
	language: Language,
	key: string,
): JobCall<CodeJobs, Name> {
	const timeLimit = { ms: input.allowedMs + GRACE_MS, failure: describeTimeout(language, input.allowedMs) };
	return { parserId: language.id, name, input, key, timeLimit };
}

const outlineJob = (text: string, language: Language, key: string, allowedMs = allowedMsFor(text, language)) =>
	jobOf("outline", { text, allowedMs }, language, key);

function relatedJob(outline: Outline, targets: Entry[], language: Language) {
	const indexes = indexesOf(targets, outline);
	const key = `${keyOf(outline.text, language)}:related:${hashText(indexes.join())}`;
	return jobOf("related", { outline, indexes, allowedMs: allowedMsFor(outline.text, language) }, language, key);
}

/** The outline of source code, from the cache when this text was seen lately. */
export async function outlineSource(text: string, language: Language, signal?: AbortSignal): Promise<Outline> {
	signal?.throwIfAborted();
	const key = keyOf(text, language);
	const cached = outlineCache.get(key);
	return cached ?? outlineCache.keep(key, { text, ...(await thread.run(outlineJob(text, language, key), signal)) });
}

/** What the `targets` call or use that is defined elsewhere in the same file, in file order. */
export async function relatedSymbols(
	outline: Outline,
	targets: Entry[],
	language: Language,
	signal?: AbortSignal,
): Promise<Entry[]> {
	return entriesAt(await thread.run(relatedJob(outline, targets, language), signal), outline);
}

/** Like `outlineSource`, but without the cache, for a text that is needed once. `allowedMs` replaces the deadline. */
export async function outlineOnce(
	text: string,
	language: Language,
	signal?: AbortSignal,
	allowedMs?: number,
): Promise<Outline> {
	const job = outlineJob(text, language, keyOf(text, language), allowedMs);
	return { text, ...(await thread.run(job, signal)) };
}

/** The ids of the languages that `typesOfSource` reads. They are repeated here so that only the worker loads types/. */
const WITH_TYPES = ["typescript", "tsx", "javascript", "vue", "svelte", "python", "go", "rust", "java", "csharp"];

export const canReadTypes = ({ id }: Language): boolean => WITH_TYPES.includes(id);

/** What a text's syntax says about its types, and about the receivers of the member names at the `offsets`. */
export async function typesOfSource(
	text: string,
	offsets: number[],
	language: Language,
	signal?: AbortSignal,
): Promise<FileTypes> {
	const key = `${keyOf(text, language)}:types:${hashText(offsets.join())}`;
	// No bodies are cut before this parse, so it takes longer than an outline's.
	const allowedMs = 2 * allowedMsFor(text, language);
	return thread.run(jobOf("types", { text, offsets, allowedMs }, language, key), signal);
}

/** Starts the worker for a text whose language is not known yet. Any grammar will do, and Go's loads quickly. */
export function warmUpParser(): void {
	// If loading fails, the next parse fails too and reports the cause.
	thread.load("go").catch(() => {});
}

// The functions below serve the synchronous API for other programs. Inside pi, blocking would freeze the screen.

/** Loads a grammar now, so that the first blocking call need not wait for it and a broken install shows at once. */
export async function loadLanguage(language: Language): Promise<Language> {
	await thread.load(language.id);
	return language;
}

/** As `outlineSource`, but it blocks until the worker has answered or is stopped. */
export function outlineCode(text: string, language: Language): Outline {
	const key = keyOf(text, language);
	const cached = outlineCache.get(key);
	return cached ?? outlineCache.keep(key, { text, ...thread.runBlocking(outlineJob(text, language, key)) });
}

/** As `relatedSymbols`, but it blocks in the same way. */
export const relatedSymbolsBlocking = (outline: Outline, targets: Entry[], language: Language): Entry[] =>
	entriesAt(thread.runBlocking(relatedJob(outline, targets, language)), outline);
