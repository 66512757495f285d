// Whether prompts are rated now, and what the footer says about it.
import { getSupportedThinkingLevels } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Level, rankOf } from "../levels.ts";
import type { Settings } from "../settings/check-settings.ts";
import { readSwitchState, type SwitchState } from "./switch-state.ts";

const WHY_SWITCHED_OFF: Record<SwitchState, string | undefined> = {
	on: undefined,
	off: "it is off for this conversation",
	manual: "it is paused because you set the level yourself, until /auto-thinking on",
	flag: "it is paused because the command line set the level, until /auto-thinking on",
};

export interface Activity extends Settings {
	state: SwitchState;
	/** The model's levels that lie within the configured bounds. */
	allowed: Level[];
	/** Why prompts are not rated. Absent while they are. */
	whyInactive?: string;
}

function whyConfigForbidsRating(
	{ config, isUsable, isClassifierExplicit }: Settings,
	ctx: ExtensionContext,
): string | undefined {
	if (!isUsable) return "the config has an error that could widen its limits";
	if (!config.enabled) return '"enabled" is false in the config';
	if (config.classifier === null) return '"classifier" is null in the config';
	const isNonInteractive = ctx.mode === "print" || ctx.mode === "json";
	return isNonInteractive && !isClassifierExplicit
		? `in ${ctx.mode} mode it needs "classifier" set in the config`
		: undefined;
}

function whyModelIsUnfit(model: ExtensionContext["model"], allowed: Level[]): string | undefined {
	if (!model) return "there is no model";
	if (!model.reasoning) return `${model.id} does not reason`;
	return allowed.length === 0 ? `${model.id} offers no level within the bounds` : undefined;
}

export function activityOf(settings: Settings, ctx: ExtensionContext): Activity {
	const state = readSwitchState(ctx);
	const { model } = ctx;
	const { minLevel, maxLevel } = settings.config;
	const allowed = (model?.reasoning ? getSupportedThinkingLevels(model) : []).filter(
		(level) => rankOf(level) >= rankOf(minLevel) && rankOf(level) <= rankOf(maxLevel),
	);
	return {
		...settings,
		state,
		allowed,
		whyInactive: whyConfigForbidsRating(settings, ctx) ?? WHY_SWITCHED_OFF[state] ?? whyModelIsUnfit(model, allowed),
	};
}

/** Undefined while the extension is off or cannot act. A pause is shown, since the user may not have meant one. */
export function footerTextOf({ whyInactive, state }: Activity, shownLevel: string): string | undefined {
	if (!whyInactive) return `thinking ${shownLevel}`;
	const isInactiveByPause = state !== "off" && whyInactive === WHY_SWITCHED_OFF[state];
	return isInactiveByPause ? "auto-thinking paused" : undefined;
}
