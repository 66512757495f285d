import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { tell } from "@pi-lean/core/ui";

const FOOTER_KEY = "tool-stats";
const FOOTER_INTERVAL_MS = 100;
const STDERR_INTERVAL_MS = 2000;

/**
 * Runs `work`, which may call `show` as often as it likes. The progress goes to the footer, or now and then to stderr.
 * With `startsQuietly`, work that is over quickly shows nothing.
 */
export function withProgress<Result>(
	{ ui, hasUI }: ExtensionContext,
	work: (show: (describe: () => string) => void) => Promise<Result>,
	{ startsQuietly = false } = {},
): Promise<Result> {
	let shownAt = startsQuietly ? Date.now() : 0;
	return work((describe) => {
		if (Date.now() - shownAt < (hasUI ? FOOTER_INTERVAL_MS : STDERR_INTERVAL_MS)) return;
		shownAt = Date.now();
		if (hasUI) ui.setStatus(FOOTER_KEY, `tool-stats: ${describe()}`);
		else tell({ ui, hasUI }, `tool-stats: ${describe()}`);
	}).finally(() => ui.setStatus(FOOTER_KEY, undefined));
}
