import { isDeepStrictEqual } from "node:util";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { guardWrites } from "@pi-lean/core/guard";
import { joinLean } from "@pi-lean/core/lean";
import { stopIdleWorkers } from "@pi-lean/core/outline/thread";
import { configFiles, loadUserConfig, trackConsent } from "@pi-lean/core/settings";
import { tell, trackFailures } from "@pi-lean/core/ui";
import { bulkReadCommand, cardOf } from "./command.ts";
import { orderCalls } from "./ordering/index.ts";
import { bulkReadTool } from "./reading/index.ts";
import { CONFIG, withVariables } from "./settings.ts";

export default function bulkRead(pi: ExtensionAPI): void {
	// Other extensions look for the tool before the project is known, so it is registered by the user's config first.
	const userConfig = loadUserConfig(CONFIG, configFiles(CONFIG.packageName, ".").user).config;
	let { settings } = withVariables(userConfig, process.env);
	const settingsNow = () => settings;
	if (settings.enabled) pi.registerTool(bulkReadTool(pi, settings));

	const failures = trackFailures("bulk-read");
	orderCalls(pi, failures, () => settings.orderCalls);
	guardWrites(pi, "bulk_read", failures);
	joinLean(pi, cardOf(settingsNow));
	pi.on("session_shutdown", stopIdleWorkers);

	const consent = trackConsent(pi, CONFIG, (ctx) => tell(ctx, "bulk-read: that applies from the next conversation."));
	pi.registerCommand("bulk-read", bulkReadCommand(settingsNow, consent));
	pi.on("session_start", (_event, ctx) => {
		const loaded = consent.load(ctx);
		const now = withVariables(loaded.config, process.env);
		for (const problem of [...loaded.problems, ...now.problems]) tell(ctx, `bulk-read: ${problem}`, "warning");
		if (isDeepStrictEqual(now.settings, settings)) return;
		settings = now.settings;
		if (settings.enabled) pi.registerTool(bulkReadTool(pi, settings));
		else pi.setActiveTools(pi.getActiveTools().filter((name) => name !== "bulk_read"));
	});
}
