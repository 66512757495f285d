import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { describeSaving, isTooSmallToShow, SAVED_MEANS, savedIn } from "@pi-lean/core/cost/ledger";
import { LANGUAGE_NAMES } from "@pi-lean/core/outline";
import { conversationOf } from "@pi-lean/core/session";
import { describeAnswers } from "@pi-lean/core/settings";
import { plural } from "@pi-lean/core/text";
import { storedIndexes } from "../finding/index.ts";
import { CONFIG } from "../state/config.ts";
import { switchedOn } from "../state/conversation.ts";
import type { Parts } from "./parts.ts";

export async function describeStatus(ctx: ExtensionCommandContext, parts: Parts): Promise<string> {
	const { reading, history, failures } = parts;
	const settings = parts.settings(ctx);
	const { config, sources, problems } = settings;
	const switched = switchedOn(conversationOf(ctx.sessionManager));
	const saved = savedIn(ctx.sessionManager);
	const configFiles = [...new Set(Object.values(sources))];
	return [
		isTooSmallToShow(saved)
			? "pi-lean has saved nothing yet in this conversation."
			: `pi-lean has ${describeSaving(saved)} in this conversation (${SAVED_MEANS}).`,
		...(await history.describeStatus(ctx)),
		"",
		`smart-reader: ${(switched ?? config.enabled) ? "on" : "off"}${switched === undefined ? "" : " for this conversation"}`,
		`Threshold: ${plural(config.threshold, "line")}`,
		`Exclude: ${config.exclude.join(", ") || "nothing"}`,
		`Index: ${(await storedIndexes()).describeIndexes()}`,
		`Cache: ${await reading.describeCache()}`,
		`Config: ${configFiles.join(", ") || "the defaults"}. /lean settings changes it`,
		...problems.map((problem) => `Ignored: ${problem}`),
		...describeAnswers(CONFIG, settings),
		`Last failure: ${failures.last ?? "none"}`,
		`Languages: ${LANGUAGE_NAMES}`,
	].join("\n");
}
