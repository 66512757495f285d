// The text of a file together with its facts, which come from the index where that has them.
import type { Import } from "@pi-lean/core/outline";
import { hashText } from "@pi-lean/core/text";
import { importsIn, readFacts, scanText } from "../facts/read-facts.ts";
import type { QuestionContext } from "./question.ts";
import { idOf, type Repository, textAsDelivered } from "./repository.ts";

const TIME_SHARE_FOR_PARSING_AGAIN = 0.5;

/** Use this for any text that an answer shows. If `read` delivers another text, the answer is discarded. */
export async function openSource({ repository, policy, budget }: QuestionContext, path: string) {
	const text = textAsDelivered(repository, path);
	if (text === undefined) return undefined;
	await policy.relyOn(path, text);
	const scanned = scanText(path, text);
	const stored = repository.store.factsOf(idOf(repository.files.get(path)), hashText(text));
	// A parse may have failed only because the machine was busy, so it is tried again while there is time.
	const isUsable = stored && (!stored.failure || budget.isLate(TIME_SHARE_FOR_PARSING_AGAIN));
	return { ...scanned, ...(isUsable ? stored : await readFacts(scanned, budget.signal)) };
}

/** This needs no parser, so it is quick even for a file that is not indexed. */
export function importsOfFile(repository: Repository, path: string): Import[] {
	const { stored, isCurrent } = repository.files.get(path) ?? {};
	const known = stored && isCurrent ? repository.store.importsOf(stored.id) : undefined;
	return known ?? importsIn(scanText(path, textAsDelivered(repository, path) ?? ""));
}
