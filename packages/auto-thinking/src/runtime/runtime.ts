// What one load of the extension remembers. All that belongs to a conversation is in its session instead.
import { join } from "node:path";
import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { type Consent, trackConsent } from "@pi-lean/core/settings";
import { tell } from "@pi-lean/core/ui";
import type { Level } from "../levels.ts";
import type { FailureStreak } from "../rating/model-classifier/backoff.ts";
import { checkSettings } from "../settings/check-settings.ts";
import { CONFIG, type Config, PACKAGE_NAME } from "../settings/config.ts";
import { type Activity, activityOf, showFooter } from "./activity.ts";
import { saveSwitchState } from "./switch-state.ts";
import { trackLevelChanges } from "./user-level.ts";

export interface Runtime {
	pi: ExtensionAPI;
	consent: Consent<Config>;
	level: ReturnType<typeof trackLevelChanges>;
	/** Fires at /new, /reload and exit, after which `ctx` must not be touched. */
	shutdown: AbortController;
	/** The classifier's failures since it last gave a rating. */
	failureStreak?: FailureStreak;
	/** A prompt has been rated since the last reply. */
	hasRatedSinceReply: boolean;
	/** Why the level was raised inside this run. The footer shows it for as long as that level holds. */
	footerNote?: { level: Level; text: string };
	/** Reads the config again, notices a level that the user set, and brings the footer up to date. */
	refresh(ctx: ExtensionContext): Activity;
	warnOnce(ctx: ExtensionContext, text: string, key?: string): void;
}

export const dataFolder = (...inside: string[]): string => join(getAgentDir(), PACKAGE_NAME, ...inside);

export function createRuntime(pi: ExtensionAPI): Runtime {
	const told = new Set<string>();
	const runtime: Runtime = {
		pi,
		consent: trackConsent(pi, CONFIG, (ctx) => runtime.refresh(ctx)),
		level: trackLevelChanges(pi),
		shutdown: new AbortController(),
		hasRatedSinceReply: false,
		refresh(ctx) {
			const settings = checkSettings(runtime.consent.load(ctx));
			let activity = activityOf(settings, ctx);
			if (runtime.level.wasChanged(ctx) && activity.state === "on" && activity.config.enabled) {
				saveSwitchState(pi, "manual");
				activity = activityOf(settings, ctx);
			}
			const effect = activity.isUsable ? "" : " Nothing is rated until the config is right.";
			for (const problem of activity.problems) runtime.warnOnce(ctx, `${problem}.${effect}`);
			const { level, text } = runtime.footerNote ?? {};
			showFooter(activity, level === pi.getThinkingLevel() ? `${level} (${text})` : pi.getThinkingLevel(), ctx);
			return activity;
		},
		warnOnce(ctx, text, key = text) {
			if (!told.has(key)) tell(ctx, `auto-thinking: ${text}`, "warning");
			told.add(key);
		},
	};
	return runtime;
}
