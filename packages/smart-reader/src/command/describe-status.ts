import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { formatSaved, SAVED_MEANS, savedIn } from "@pi-lean/core/cost/ledger";
import { LANGUAGE_NAMES, outlineCache } from "@pi-lean/core/outline";
import { conversationOf } from "@pi-lean/core/session";
import { configFiles, describeAnswers } from "@pi-lean/core/settings";
import { formatCount, plural } from "@pi-lean/core/text";
import { describeIndexes } from "../finding/in-pi/describe-index.ts";
import { CONFIG, PACKAGE_NAME } from "../state/config.ts";
import { switchedOn } from "../state/conversation.ts";
import type { Runtime } from "../state/runtime.ts";

function describeCache(): string {
	const { entries, bytes, hits, misses } = outlineCache.stats();
	const lookups = hits + misses;
	const rate =
		lookups === 0 ? "no lookups yet" : `hit rate ${Math.round((100 * hits) / lookups)}% (${hits} of ${lookups})`;
	return `${plural(entries, "entry", "entries")}, ${formatCount(Math.ceil(bytes / 1024))} KB, ${rate}`;
}

export function describeStatus(ctx: ExtensionContext, runtime: Runtime, folding: string[]): string {
	const settings = runtime.settings(ctx);
	const { config, sources, problems } = settings;
	const conversation = conversationOf(ctx.sessionManager);
	const switched = switchedOn(conversation);
	const used = [...new Set(Object.values(sources))];
	return [
		`smart-reader: ${(switched ?? config.enabled) ? "on" : "off"}${switched === undefined ? "" : " for this conversation"}`,
		`Threshold: ${plural(config.threshold, "line")}`,
		`Exclude: ${config.exclude.join(", ") || "nothing"}`,
		`Config: ${used.join(", ") || `defaults (set in ${configFiles(PACKAGE_NAME, ctx.cwd).user})`}`,
		...problems.map((problem) => `Ignored: ${problem}`),
		...describeAnswers(CONFIG, settings),
		`Languages: ${LANGUAGE_NAMES}`,
		`Index: ${describeIndexes()}`,
		`Cache: ${describeCache()}, pre-generated: ${runtime.background.made.size}`,
		`Saved: ${formatSaved(savedIn(ctx.sessionManager))} in this conversation (${SAVED_MEANS})`,
		...folding,
		`Last failure: ${runtime.failures.last ?? "none"}`,
	].join("\n");
}
