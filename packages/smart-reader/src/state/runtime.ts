import type { JsonObject } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Consent, type LoadedConfig, trackConsent } from "@pi-lean/core/settings";
import { messageOf } from "@pi-lean/core/text";
import { type Failures, type Feature, tell, trackFailures } from "@pi-lean/core/ui";
import { CONFIG, type Config } from "./config.ts";

export const FOLDING: Feature = {
	name: "folding",
	ifItFails: "Requests may be larger and cost more while that lasts.",
};

export type Settings = LoadedConfig<Config>;

/** What one load of the extension remembers. All that belongs to a conversation is in its session instead. */
export interface Runtime {
	pi: ExtensionAPI;
	failures: Failures;
	/** The folds that stand could not be undone when `smart_recall` went, and the user has been told. */
	hasWarnedOfNoRecall: boolean;
	/** The outlines made ahead of a read. `cwd` is set only while the session lives. */
	background: { cwd?: string; waiting: Set<string>; made: Set<string> };
	/** What must be in the `details` of the results that are still on their way to the session, by call. */
	records: Map<string, JsonObject>;
	/** The compaction that is running is our own. */
	isCompacting: boolean;
	consent: Consent<Config>;
	/** The config as the files have it now. Each problem in them is told once. */
	settings(ctx: ExtensionContext): Settings;
	/** For the status alone: something that one file caused, and that needs no warning. */
	noteFailure(path: unknown, cause: unknown): void;
}

export function createRuntime(pi: ExtensionAPI): Runtime {
	const told = new Set<string>();
	const runtime: Runtime = {
		pi,
		background: { waiting: new Set(), made: new Set() },
		records: new Map(),
		isCompacting: false,
		consent: trackConsent(pi, CONFIG),
		failures: trackFailures("smart-reader"),
		hasWarnedOfNoRecall: false,
		settings(ctx) {
			const settings = runtime.consent.load(ctx);
			for (const problem of settings.problems.filter((each) => !told.has(each))) {
				told.add(problem);
				tell(ctx, `smart-reader: ${problem}. It is ignored.`, "warning");
			}
			return settings;
		},
		noteFailure(path, cause) {
			runtime.failures.last = `${String(path)}: ${messageOf(cause)}`;
		},
	};
	return runtime;
}
