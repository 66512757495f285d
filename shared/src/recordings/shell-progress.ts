const REDRAW_MS = 100;
const CLEAR_LINE = "\r\u001B[K";

/** While the work runs, shows the share of it that is done, if a person is watching. */
export async function withShellProgress<Result>(
	label: string,
	work: (onProgress: (share: number) => void) => Promise<Result>,
): Promise<Result> {
	const { stderr } = process;
	if (!stderr.isTTY) return work(() => {});
	let shownAt = Date.now();
	return work((share) => {
		if (Date.now() - shownAt < REDRAW_MS) return;
		shownAt = Date.now();
		stderr.write(`${CLEAR_LINE}${label}: ${Math.floor(100 * share)}%`);
	}).finally(() => stderr.write(CLEAR_LINE));
}
