// What rating, deciding and the command all use: the config, the footer, warnings, and setting the level.
// A runtime lasts for one load of the extension. What belongs to a conversation is stored in its session instead.
import { join } from "node:path";
import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { showInFooter } from "@pi-lean/core/lean";
import { type Consent, trackConsent } from "@pi-lean/core/settings";
import { tell } from "@pi-lean/core/ui";
import type { Level } from "../levels.ts";
import { checkSettings } from "../settings/check-settings.ts";
import { CONFIG, type Config, PACKAGE_NAME } from "../settings/config.ts";
import { type Activity, activityOf, footerTextOf } from "./activity.ts";
import { saveSwitchState } from "./switch-state.ts";
import { trackLevelChanges } from "./user-level.ts";

export interface Runtime {
	pi: ExtensionAPI;
	consent: Consent<Config>;
	level: ReturnType<typeof trackLevelChanges>;
	/** Fires at /new, /reload and exit, after which `ctx` must not be touched. */
	shutdown: AbortController;
	hasShutDown(): boolean;
	/** Why the level was raised. The footer shows the text for as long as that level holds. */
	footerNote?: { level: Level; text: string };
	/** Reads the config again, notices a level that the user set, and brings the footer up to date. */
	refresh(ctx: ExtensionContext): Activity;
	/** Shows a warning, unless one with the same `key` has been shown. */
	warnOnce(ctx: ExtensionContext, text: string, key?: string): void;
}

export const dataFolder = (...inside: string[]): string => join(getAgentDir(), PACKAGE_NAME, ...inside);

/** `onOverruled` is called when a level that the user sets pauses the extension. */
export function createRuntime(pi: ExtensionAPI, onOverruled: (ctx: ExtensionContext) => void): Runtime {
	const shownWarnings = new Set<string>();

	const runtime: Runtime = {
		pi,
		consent: trackConsent(pi, CONFIG, (ctx) => runtime.refresh(ctx)),
		level: trackLevelChanges(pi),
		shutdown: new AbortController(),
		hasShutDown: () => runtime.shutdown.signal.aborted,
		refresh(ctx) {
			const settings = checkSettings(runtime.consent.load(ctx));
			let activity = activityOf(settings, ctx);
			if (runtime.level.wasChangedByUser(ctx) && activity.state === "on" && activity.config.enabled) {
				saveSwitchState(pi, "manual");
				onOverruled(ctx);
				activity = activityOf(settings, ctx);
			}
			const effect = activity.isUsable ? "" : " Nothing is rated until the config is right.";
			for (const problem of activity.problems) runtime.warnOnce(ctx, `${problem}.${effect}`);
			const { level, text } = runtime.footerNote ?? {};
			const shownLevel = level === pi.getThinkingLevel() ? `${level} (${text})` : pi.getThinkingLevel();
			showInFooter(pi, ctx, "thinking", footerTextOf(activity, shownLevel));
			return activity;
		},
		warnOnce(ctx, text, key = text) {
			if (!shownWarnings.has(key)) tell(ctx, `auto-thinking: ${text}`, "warning");
			shownWarnings.add(key);
		},
	};
	return runtime;
}
