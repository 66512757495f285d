// What this extension keeps in the session, so that it outlasts /reload and a resume.
import type { ExtensionAPI, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { parsedAs } from "@pi-lean/core/text";
import * as v from "valibot";
import { LEVELS, RATINGS } from "../levels.ts";

const SWITCH = "pi-auto-thinking/switch";
const DECISION = "pi-auto-thinking/decision";

const Switch = v.object({ state: v.picklist(["on", "off", "manual", "flag"]) });
/** `manual` and `flag` are pauses: after a level change by the user, and after `--thinking`. */
export type SwitchState = v.InferOutput<typeof Switch>["state"];

const Decision = v.object({
	rating: v.picklist(RATINGS),
	/** The allowed level nearest to the rating. */
	wanted: v.optional(v.picklist(LEVELS)),
	level: v.picklist(LEVELS),
	reason: v.string(),
	classifier: v.string(),
	ms: v.number(),
});
export type Decision = v.InferOutput<typeof Decision>;

const dataIn = (entries: readonly SessionEntry[], type: string): unknown[] =>
	entries.flatMap((entry) => (entry.type === "custom" && entry.customType === type ? [entry.data] : []));

export const switchTo = (pi: ExtensionAPI, state: SwitchState): void => pi.appendEntry(SWITCH, { state });

/** From every branch: pi keeps the user's level when they move in the tree, and so does the pause. */
export const switchState = (ctx: ExtensionContext): SwitchState =>
	parsedAs(Switch, dataIn(ctx.sessionManager.getEntries(), SWITCH).at(-1))?.state ?? "on";

export const saveDecision = (pi: ExtensionAPI, decision: Decision): void => pi.appendEntry(DECISION, decision);

export const decisionsOn = (ctx: ExtensionContext): Decision[] =>
	dataIn(ctx.sessionManager.getBranch(), DECISION).flatMap((data) => parsedAs(Decision, data) ?? []);
