/** The start and end of a long text, with a mark between them. No surrogate pair is split. */
export function keepHeadAndTail(text: string, head: number, tail: number): string {
	if (text.length <= head + tail) return text;
	const [start, end] = [text.slice(0, head), text.slice(-tail)];
	return `${start.replace(/[\uD800-\uDBFF]$/, "")}\n[…]\n${end.replace(/^[\uDC00-\uDFFF]/, "")}`;
}
