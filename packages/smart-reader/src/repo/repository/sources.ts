// The text of a file together with its facts, which come from the index where that has them.
import { hashText } from "@pi-lean/core/text";
import type { Import } from "../facts/imports/import.ts";
import { importsIn, readFacts, type Source, scanText } from "../facts/read-facts.ts";
import type { Effort } from "./effort.ts";
import { type Repository, readText } from "./repository.ts";

export async function sourceFrom(repository: Repository, path: string, text: string, effort: Effort): Promise<Source> {
	const scanned = scanText(path, text);
	const id = repository.files.get(path)?.stored?.id;
	const stored = id === undefined ? undefined : repository.store.factsOf(id, hashText(text));
	// A parse that failed may only have met a busy machine.
	const isUsable = stored && (!stored.failure || effort.isLate(0.5));
	return { ...scanned, ...(isUsable ? stored : await readFacts(scanned, effort.signal)) };
}

/** As it is on the disk. Nothing of it may be shown before `read` has been asked. */
export async function openSource(repository: Repository, path: string, effort: Effort): Promise<Source | undefined> {
	const text = readText(repository, path);
	return text === undefined ? undefined : sourceFrom(repository, path, text, effort);
}

/** It needs no parser, so it can be asked of any file. */
export function importsOfFile(repository: Repository, path: string): Import[] {
	const { stored, isCurrent } = repository.files.get(path) ?? {};
	const known = stored && isCurrent ? repository.store.importsOf(stored.id) : undefined;
	return known ?? importsIn(scanText(path, readText(repository, path) ?? ""));
}
