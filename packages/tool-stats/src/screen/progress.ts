import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { tell } from "@pi-lean/core/ui";

const FOOTER_KEY = "tool-stats";
const FOOTER_INTERVAL_MS = 100;
const STDERR_INTERVAL_MS = 2000;

export type ShowProgress = (text: string) => void;

/** Runs `work`, which may call `show` as often as it likes. The progress goes to the footer, or now and then to stderr. */
export function withProgress<Result>(
	{ ui, hasUI }: ExtensionContext,
	appears: "at once" | "when slow",
	work: (show: ShowProgress) => Promise<Result>,
): Promise<Result> {
	let shownAt = appears === "when slow" ? Date.now() : 0;
	return work((text) => {
		if (Date.now() - shownAt < (hasUI ? FOOTER_INTERVAL_MS : STDERR_INTERVAL_MS)) return;
		shownAt = Date.now();
		if (hasUI) ui.setStatus(FOOTER_KEY, `tool-stats: ${text}`);
		else tell({ ui, hasUI }, `tool-stats: ${text}`);
	}).finally(() => ui.setStatus(FOOTER_KEY, undefined));
}
