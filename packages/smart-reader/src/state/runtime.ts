import type { JsonObject } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Consent, type LoadedConfig, trackConsent } from "@pi-lean/core/settings";
import { messageOf } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { CONFIG, type Config } from "./config.ts";

export type Settings = LoadedConfig<Config>;

/** What one load of the extension remembers. All that belongs to a conversation is in its session instead. */
export interface Runtime {
	pi: ExtensionAPI;
	lastFailure?: string;
	/** The outlines made ahead of a read. `cwd` is set only while the session lives. */
	background: { cwd?: string; waiting: Set<string>; made: Set<string> };
	/** What must be in the `details` of the results that are still on their way to the session, by call. */
	records: Map<string, JsonObject>;
	/** The compaction that is running is our own. */
	isCompacting: boolean;
	consent: Consent<Config>;
	/** The config as the files have it now. Each problem in them is told once. */
	settings(ctx: ExtensionContext): Settings;
	noteFailure(path: unknown, cause: unknown): void;
	/** Runs a hook so that, if it fails, pi goes on as if the hook were not there. */
	passively<T>(path: unknown, hook: () => Promise<T>): Promise<T | undefined>;
}

export function createRuntime(pi: ExtensionAPI): Runtime {
	const told = new Set<string>();
	const runtime: Runtime = {
		pi,
		background: { waiting: new Set(), made: new Set() },
		records: new Map(),
		isCompacting: false,
		consent: trackConsent(pi, CONFIG),
		settings(ctx) {
			const settings = runtime.consent.load(ctx);
			for (const problem of settings.problems.filter((each) => !told.has(each))) {
				told.add(problem);
				tell(ctx, `smart-reader: ${problem}. It is ignored.`, "warning");
			}
			return settings;
		},
		noteFailure(path, cause) {
			runtime.lastFailure = `${String(path)}: ${messageOf(cause)}`;
		},
		passively: (path, hook) => hook().catch((error: unknown) => void runtime.noteFailure(path, error)),
	};
	return runtime;
}
