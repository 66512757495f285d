// Telling a level that the user chose from our own changes and from model switches.
import { type ExtensionAPI, type ExtensionContext, parseArgs } from "@earendil-works/pi-coding-agent";
import { LEVELS, type Level } from "../levels.ts";

export function isLevelOnCommandLine(ctx: ExtensionContext): boolean {
	const { thinking, model, models = [] } = parseArgs(process.argv.slice(2));
	// A model's own id can end in such a word.
	const endsInLevel = (name = "") => LEVELS.some((level) => name.endsWith(`:${level}`));
	const setsLevel = (name: string) =>
		endsInLevel(name) && !(ctx.model && endsInLevel(ctx.model.id) && name.endsWith(ctx.model.id));
	return thinking !== undefined || (model ? [model] : models).some(setsLevel);
}

/**
 * pi's event does not say who changed the level, and can arrive late. So this compares states, not events: a level
 * that differs from the last one seen, with no model switch since and not set through here, is the user's.
 */
export function trackLevelChanges(pi: ExtensionAPI) {
	let lastSeen: { level: Level; lastModelSwitch?: string } | undefined;
	function currentState(ctx: ExtensionContext) {
		// A model switch is recognised by its session entry and not by the model's id, since choosing the active model
		// again also resets the level.
		const lastModelSwitch = ctx.sessionManager.getEntries().findLast(({ type }) => type === "model_change")?.id;
		return { level: pi.getThinkingLevel(), lastModelSwitch };
	}
	return {
		/** Whether the user has changed the level since this was last asked. */
		wasChanged(ctx: ExtensionContext): boolean {
			const before = lastSeen;
			lastSeen = currentState(ctx);
			return (
				before !== undefined && before.lastModelSwitch === lastSeen.lastModelSwitch && before.level !== lastSeen.level
			);
		},
		set(level: Level, ctx: ExtensionContext): void {
			// Noted before the level is set, since pi may fire its event before that call returns.
			lastSeen = { ...currentState(ctx), level };
			pi.setThinkingLevel(level);
		},
	};
}
