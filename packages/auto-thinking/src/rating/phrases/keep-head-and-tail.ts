/** The start and end of a long text, with a mark between them. No surrogate pair is split. */
export function keepHeadAndTail(text: string, head: number, tail: number): string {
	if (text.length <= head + tail) return text;
	const start = text.slice(0, head).replace(/[\uD800-\uDBFF]$/, "");
	const end = text.slice(-tail).replace(/^[\uDC00-\uDFFF]/, "");
	return `${start}\n[…]\n${end}`;
}
