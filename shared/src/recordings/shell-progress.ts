const REDRAW_MS = 100;
const CLEAR_LINE = "\r\u001B[K";

/** Runs the work, and shows its progress as a percentage if stderr is a terminal. */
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
