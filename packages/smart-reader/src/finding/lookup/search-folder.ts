// The definitions of some names in a folder.
import { componentNameOf } from "@pi-lean/core/outline";
import { findDefinitions } from "../facts/definitions.ts";
import { familyOfPath, fileNameOf, isInFolder } from "../facts/file-kinds.ts";
import { namesIn } from "../facts/words.ts";
import { findFiles, likeliestFirst, patternOf } from "../repository/find-files.ts";
import { indexFiles } from "../repository/index-files.ts";
import type { QuestionContext } from "../repository/question.ts";
import { filesWhere, filesWithIds, type RepoFile } from "../repository/repository.ts";
import { openSource } from "../repository/sources.ts";
import { yieldToEventLoop } from "../repository/time-budget.ts";
import type { NameColumn } from "../store/store.ts";
import type { Candidate } from "./follow-import.ts";

const MAX_PLACES_LOOKED_AT = 200;
const MAX_CHARS_BEFORE_NAME = 100;
/** This many indexed files are checked even when the time is up. */
const MIN_CHECKED_FILES = 50;
/** The text before a declared name: a keyword, as in `export class `, or an unindented start, as in C's `int `. */
const DECLARING =
	/\b(?:class|def|fn|fun|func|function|interface|type|struct|enum|trait|const|let|var|val|define)\b[^=]*$|^\w[^=(]*$/;

export interface FolderSearch {
	/** The definitions found for each name. `read` has not been asked about their files yet. */
	candidates: Map<string, Candidate[]>;
	/** The files whose code has one of the names. */
	mentioningFiles: string[];
	/** How many files there was no time to search. */
	unsearched: number;
	/** The files with a name that there was no time to check, and those that did not parse. */
	unchecked: string[];
	unparsed: string[];
}

/** The word to look up in the index: `get` for `Store<T>.get()`, and `operator` for `operator==`. */
export const lastWordOf = (name: string): string =>
	/\boperator\b/.test(name) ? "operator" : (namesIn(name.replace(/<.*>/, "")).at(-1) ?? name.replace(/^.*[.#]/, ""));

export const isCodeIn = (folder: string, { path }: RepoFile): boolean =>
	isInFolder(path, folder) && (familyOfPath(path) !== undefined || !fileNameOf(path).includes("."));

export function looksDeclared(text: string, pattern: RegExp): boolean {
	let count = 0;
	for (const { index } of text.matchAll(pattern)) {
		const before = text.slice(Math.max(0, index - MAX_CHARS_BEFORE_NAME), index);
		if (DECLARING.test(before.slice(before.lastIndexOf("\n") + 1))) return true;
		if (++count >= MAX_PLACES_LOOKED_AT) break;
	}
	return false;
}

export async function searchFolder(context: QuestionContext, folder: string, names: string[]): Promise<FolderSearch> {
	const { repository, budget } = context;
	const { store } = repository;
	const words = [...new Set(names.map(lastWordOf))];
	const accepts = (file: RepoFile) => isCodeIn(folder, file);
	const near = `${folder}/`;
	const pattern = patternOf(words);
	const likelyDeclaring = new Set<RepoFile>();
	const onFound = (file: RepoFile, text: string) => looksDeclared(text, pattern) && likelyDeclaring.add(file);
	const scope = { accepts, near, onFound };
	const { found, unsearched } = await findFiles(context, { ...scope, names: words, columns: ["defined"] });
	// A Vue or Svelte component is named by its file, so its text need not contain the name.
	const isComponent = (file: RepoFile) => words.includes(componentNameOf(file.path) ?? "") && accepts(file);
	const withWord = [...found.values()].flatMap((files) => [...files]);
	const filesToCheck = likeliestFirst(new Set([...filesWhere(repository, isComponent), ...withWord]), near);
	filesToCheck.sort((a, b) => Number(likelyDeclaring.has(b)) - Number(likelyDeclaring.has(a)));
	await indexFiles(repository, filesToCheck, budget);

	const idsWith = (column: NameColumn) => new Set(words.flatMap((word) => store.withName(word, column)));
	// The index cannot tell which files define an operator. `definerIds` is then undefined, and rules out no file.
	const definerIds = words.every((word) => namesIn(word).length > 0) ? idsWith("defined") : undefined;
	const users = filesWithIds(repository, idsWith("code")).filter((file) => file.isCurrent && accepts(file));
	const search: FolderSearch = {
		candidates: new Map(names.map((name) => [name, []])),
		mentioningFiles: users.map(({ path }) => path),
		unsearched,
		unchecked: [],
		unparsed: [],
	};
	let checked = 0;
	const unparsedUsers = users.filter((file) => file.stored?.isUnparsed);
	for (const { path, stored, isCurrent } of new Set([...filesToCheck, ...unparsedUsers])) {
		// With an id, the index has the definitions. Any other file must be parsed, which takes longer.
		const id = isCurrent && stored && !stored.isUnparsed ? stored.id : undefined;
		if (id !== undefined && definerIds?.has(id) === false) continue;
		const maySkip = id === undefined || ++checked > MIN_CHECKED_FILES;
		if (maySkip && budget.isLate()) {
			search.unchecked.push(path);
			continue;
		}
		const { definitions = [], failure } =
			(id === undefined ? await openSource(context, path) : store.factsOf(id)) ?? {};
		if (failure) search.unparsed.push(path);
		for (const [name, candidates] of search.candidates) {
			for (const definition of findDefinitions(definitions, name, path)) candidates.push({ file: path, definition });
		}
		await yieldToEventLoop(budget);
	}
	return search;
}
