import { textFrom, textUpTo } from "@pi-lean/core/text";

/** The start and end of a long text, with a mark between them. No surrogate pair is split. */
export function keepHeadAndTail(text: string, head: number, tail: number): string {
	if (text.length <= head + tail) return text;
	return `${textUpTo(text, head)}\n[…]\n${textFrom(text, -tail)}`;
}
