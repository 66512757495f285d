// Tells a level that the user chose apart from this extension's own changes, and from those of a model switch.
import { type ExtensionAPI, type ExtensionContext, parseArgs } from "@earendil-works/pi-coding-agent";
import { LEVELS, type Level } from "../levels.ts";

export function isLevelOnCommandLine(ctx: ExtensionContext): boolean {
	const { thinking, model, models = [] } = parseArgs(process.argv.slice(2));
	const endsInLevel = (name: string) => LEVELS.some((level) => name.endsWith(`:${level}`));
	// `--model id:high` sets a level, unless ":high" is part of the model's own id.
	const setsLevel = (name: string) =>
		endsInLevel(name) && !(ctx.model && endsInLevel(ctx.model.id) && name.endsWith(ctx.model.id));
	return thinking !== undefined || (model ? [model] : models).some(setsLevel);
}

/**
 * pi's event does not say who changed the level, and can arrive late. So levels are compared, and events are not
 * counted: the user has changed the level if it differs from the last one seen or set here, with no model switch since.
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
		/** Whether the user has changed the level since the last call. */
		wasChangedByUser(ctx: ExtensionContext): boolean {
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
