// Suggests similar names when nothing in a folder defines the one asked for.
import { nearestDefinitions, titleOf } from "../facts/definitions.ts";
import { namesIn } from "../facts/words.ts";
import { searchDisk } from "../repository/find-files.ts";
import { indexFiles } from "../repository/index-files.ts";
import type { QuestionContext } from "../repository/question.ts";
import { filesWithIds, idOf, type RepoFile, waitingFiles } from "../repository/repository.ts";
import { isCodeIn, lastWordOf, looksDeclared } from "./search-folder.ts";

/** A name is only compared with names that share its first characters. */
const LEAST_SHARED_CHARS = 3;
const MAX_COMPARED_FILES = 40;
/** How many files that are not indexed yet are searched on the disk. */
const MAX_SEARCHED_FILES = 500;

export async function nearestInFolder({ repository, policy, budget }: QuestionContext, folder: string, name: string) {
	const [word] = namesIn(lastWordOf(name));
	if (!word) return [];
	const declaring: RepoFile[] = [];
	const startPattern = new RegExp(`\\b${word.slice(0, LEAST_SHARED_CHARS)}`, "gi");
	const notIndexed = waitingFiles(repository).filter((file) => isCodeIn(folder, file));
	const noteIfDeclaring = (file: RepoFile, text: string) => looksDeclared(text, startPattern) && declaring.push(file);
	await searchDisk(repository, notIndexed.slice(0, MAX_SEARCHED_FILES), noteIfDeclaring, budget);
	await indexFiles(repository, declaring.slice(0, MAX_COMPARED_FILES), budget);

	// The files whose names share the longest start come first.
	const files = new Set<RepoFile>();
	for (let length = word.length; length >= LEAST_SHARED_CHARS && files.size < MAX_COMPARED_FILES; length--) {
		for (const file of filesWithIds(repository, repository.store.definingStart(word.slice(0, length))))
			if (file.isCurrent && isCodeIn(folder, file) && files.size < MAX_COMPARED_FILES) files.add(file);
	}
	await policy.relyOnFirst([...files].map(({ path }) => path));
	const sharedStart = word.slice(0, LEAST_SHARED_CHARS).toLowerCase();
	const definitions = [...files]
		.flatMap((file) => repository.store.factsOf(idOf(file))?.definitions ?? [])
		.filter(({ path }) => path.at(-1)?.toLowerCase().startsWith(sharedStart));
	return nearestDefinitions(definitions, name).map(titleOf);
}
