import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { formatSaved, SAVED_MEANS, savedIn } from "@pi-lean/core/cost/ledger";
import { LANGUAGE_NAMES } from "@pi-lean/core/outline";
import { conversationOf } from "@pi-lean/core/session";
import { configFiles, describeAnswers } from "@pi-lean/core/settings";
import { plural } from "@pi-lean/core/text";
import { CONFIG, PACKAGE_NAME } from "../state/config.ts";
import { switchedOn } from "../state/conversation.ts";
import type { Parts } from "./parts.ts";

export async function describeStatus(ctx: ExtensionCommandContext, parts: Parts): Promise<string> {
	const { reading, finding, history, failures } = parts;
	const settings = parts.settings(ctx);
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
		`Index: ${await finding.describeIndexes()}`,
		`Cache: ${await reading.describeCache()}`,
		`Saved: ${formatSaved(savedIn(ctx.sessionManager))} in this conversation (${SAVED_MEANS})`,
		...(await history.describeStatus(ctx)),
		`Last failure: ${failures.last ?? "none"}`,
	].join("\n");
}
