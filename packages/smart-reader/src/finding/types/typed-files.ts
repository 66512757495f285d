// Reads the types of files as they are needed, and finds the files that may declare a name.

import { canReadTypes, OutlineError, typesOfSource } from "@pi-lean/core/outline";
import { LRUCache } from "lru-cache";
import { familyOfPath } from "../facts/file-kinds.ts";
import type { Source } from "../facts/read-facts.ts";
import { sharesPackage } from "../links/resolve-module.ts";
import { patternOf } from "../repository/find-files.ts";
import type { QuestionContext } from "../repository/question.ts";
import { filesWhere, filesWithIds, idOf, type RepoFile, textAsDelivered } from "../repository/repository.ts";
import { openSource } from "../repository/sources.ts";
import type { TypedFile } from "./values.ts";

const MAX_CACHED_FILES = 400;
const MAX_MENTIONS = 20_000;

export type TypedFiles = ReturnType<typeof createTypedFiles>;

/** `definersOf` gives the ids of the indexed files that have a symbol of a name. */
export function createTypedFiles(context: QuestionContext, family: string, definersOf: (name: string) => Set<number>) {
	const { repository, budget } = context;
	const cache = new LRUCache<string, { offsets: Set<number>; file: TypedFile | undefined }>({ max: MAX_CACHED_FILES });
	let memberPattern: RegExp | undefined;

	/** The file's types, with each occurrence of the names given to `wantMembers`. Undefined if they cannot be read. */
	async function withMentions({ path, text, language }: Source): Promise<TypedFile | undefined> {
		const mentions = memberPattern ? Array.from(text.matchAll(memberPattern), ({ index }) => index) : [];
		const offsets = mentions.slice(0, MAX_MENTIONS);
		const known = cache.get(path);
		if (known && offsets.every((offset) => known.offsets.has(offset))) return known.file;
		let file: TypedFile | undefined;
		try {
			if (language && canReadTypes(language)) {
				const types = await typesOfSource(text, offsets, language, budget.signal);
				file = { ...types, path, unparsed: [...types.unparsed, ...mentions.slice(MAX_MENTIONS)] };
			}
		} catch (error) {
			if (!(error instanceof OutlineError)) throw error;
		}
		cache.set(path, { offsets: new Set(offsets), file });
		return file;
	}

	/** Asks the index. A file that is not indexed may define any name that occurs in its text. */
	function mayDefine(path: string, name: string): boolean {
		const { stored, isCurrent } = repository.files.get(path) ?? {};
		if (stored && isCurrent) return definersOf(name).has(stored.id);
		return patternOf([name]).test(textAsDelivered(repository, path) ?? "");
	}

	const files = {
		/** How often `at` did not read a file because the time was up. */
		skipped: 0,
		withMentions,
		mayDefine,

		/** Sets all the member names to look for, so that one parse of a file serves them all. */
		wantMembers(names: string[]): void {
			memberPattern = names.length > 0 ? patternOf(names) : undefined;
		},

		async at(path: string): Promise<TypedFile | undefined> {
			if (cache.has(path)) return cache.get(path)?.file;
			if (budget.isLate()) return void files.skipped++;
			const source = await openSource(context, path);
			return source && withMentions(source);
		},

		/** The files that may define a name: the indexed ones, and the others in the package of `near`. */
		defining(name: string, near: string): string[] {
			const mayDefineUnindexed = ({ path, isCurrent }: RepoFile) =>
				!isCurrent && sharesPackage(family, path, near) && mayDefine(path, name);
			const all = new Set([
				...filesWithIds(repository, definersOf(name)),
				...filesWhere(repository, mayDefineUnindexed),
			]);
			return Array.from(all, ({ path }) => path).filter((path) => familyOfPath(path) === family);
		},

		/** Those of the files that may have a name in their code. */
		naming(paths: string[], name: string): string[] {
			const ids = new Set(paths.length > 0 ? repository.store.withName(name, "code") : []);
			return paths.filter((path) => {
				const file = repository.files.get(path);
				return !file?.isCurrent || ids.has(idOf(file));
			});
		},
	};
	return files;
}
