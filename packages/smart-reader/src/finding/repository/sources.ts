// The text of a file together with its facts, which come from the index where that has them.
import { hashText } from "@pi-lean/core/text";
import type { Import } from "../facts/imports/import.ts";
import { importsIn, readFacts, type Source, scanText } from "../facts/read-facts.ts";
import type { Inquiry } from "./question.ts";
import { type Repository, readText } from "./repository.ts";

/** The only way to a text that may be shown. `read` is asked about the file, and the answer stands only if it agrees. */
export async function openSource({ repository, policy, effort }: Inquiry, path: string): Promise<Source | undefined> {
	const text = readText(repository, path);
	if (text === undefined) return undefined;
	await policy.relyOn(path, text);
	const scanned = scanText(path, text);
	const id = repository.files.get(path)?.stored?.id;
	const stored = id === undefined ? undefined : repository.store.factsOf(id, hashText(text));
	// A parse that failed may only have met a busy machine.
	const isUsable = stored && (!stored.failure || effort.isLate(0.5));
	return { ...scanned, ...(isUsable ? stored : await readFacts(scanned, effort.signal)) };
}

/** It needs no parser, so it can be asked of any file. */
export function importsOfFile(repository: Repository, path: string): Import[] {
	const { stored, isCurrent } = repository.files.get(path) ?? {};
	const known = stored && isCurrent ? repository.store.importsOf(stored.id) : undefined;
	return known ?? importsIn(scanText(path, readText(repository, path) ?? ""));
}
