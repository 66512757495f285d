// What each kind of question has to work with.
import { plural, printable } from "@pi-lean/core/text";
import type { Source } from "../facts/read-facts.ts";
import type { Effort } from "./effort.ts";
import type { Repository } from "./repository.ts";
import { sourceFrom } from "./sources.ts";

export interface Inquiry {
	repository: Repository;
	effort: Effort;
	/** Nothing can be left to the background. */
	isLastQuestion: boolean;
	/** A file's text as `read` delivers it. Nothing if `read` does not allow it. `read` is asked once for each file. */
	allowedText(path: string): Promise<string | undefined>;
	/** A path from the root, as the one who asks would write it. */
	shownPath(path: string): string;
}

/** What an answer does not cover. */
export interface Coverage {
	gaps: string[];
	/** Some of the gaps would close with more time. */
	isUnfinished: boolean;
}

/** One page of an answer. */
export interface Page extends Coverage {
	lines: string[];
	pages: number;
}

export const pathLine = ({ shownPath }: Inquiry, path: string, ...notes: (string | false)[]): string =>
	[printable(shownPath(path)), ...notes.filter(Boolean)].join(" · ");

const READS_AT_ONCE = 8;

/** The text of each file as `read` allows it to be shown, which is nothing where it refuses. */
export async function allowedTexts(
	inquiry: Inquiry,
	paths: readonly string[],
): Promise<Map<string, string | undefined>> {
	const texts = new Map<string, string | undefined>();
	const waiting = paths.values();
	async function askAboutWaitingFiles(): Promise<void> {
		for (const path of waiting) {
			inquiry.effort.signal.throwIfAborted();
			texts.set(path, await inquiry.allowedText(path));
		}
	}
	await Promise.all(Array.from({ length: READS_AT_ONCE }, askAboutWaitingFiles));
	return texts;
}

/** The same for files that are open already. One that `read` leaves as it is stays the same object. */
export async function allowedSources(inquiry: Inquiry, sources: readonly Source[]): Promise<Source[]> {
	const texts = await allowedTexts(
		inquiry,
		sources.map(({ path }) => path),
	);
	const allowed: Source[] = [];
	for (const source of sources) {
		const text = texts.get(source.path);
		if (text === source.text) allowed.push(source);
		else if (text !== undefined) allowed.push(await sourceFrom(inquiry.repository, source.path, text, inquiry.effort));
	}
	return allowed;
}

/** As a list of one, or of none for a count of zero. */
export const gapOf = (count: number, what: string): string[] => (count > 0 ? [`${plural(count, "file")} ${what}`] : []);

export const refusalGap = (count: number): string[] => gapOf(count, "that read does not allow");

export function checkPage(page: number, pages: number): void {
	if (page > pages) throw new Error(`There is no page ${page}, only ${plural(pages, "page")}.`);
}
