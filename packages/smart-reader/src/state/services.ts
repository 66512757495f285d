// What every feature of the package is given. None of it belongs to one feature.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Consent, type LoadedConfig, trackConsent } from "@pi-lean/core/settings";
import { type Failures, tell, trackFailures } from "@pi-lean/core/ui";
import { CONFIG, type Config } from "./config.ts";

export interface Services {
	readonly pi: ExtensionAPI;
	readonly failures: Failures;
	readonly consent: Consent<Config>;
	/** The config as its files have it now. The user is told about each problem in them once. */
	settings(ctx: ExtensionContext): LoadedConfig<Config>;
}

export function createServices(pi: ExtensionAPI): Services {
	const consent = trackConsent(pi, CONFIG);
	const told = new Set<string>();
	function settings(ctx: ExtensionContext): LoadedConfig<Config> {
		const loaded = consent.load(ctx);
		for (const problem of loaded.problems.filter((each) => !told.has(each))) {
			told.add(problem);
			tell(ctx, `smart-reader: ${problem}. It is ignored.`, "warning");
		}
		return loaded;
	}
	return { pi, consent, settings, failures: trackFailures("smart-reader") };
}
