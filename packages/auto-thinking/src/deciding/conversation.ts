// What this extension keeps in the session, so that it outlasts /reload and a resume.
import type { ExtensionAPI, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { parsedAs } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { LEVELS, RATINGS } from "../levels.ts";

const SWITCH = "pi-auto-thinking/switch";
const DECISION = "pi-auto-thinking/decision";

const Switch = z.lazy(() => z.object({ state: z.enum(["on", "off", "manual", "flag"]) }));
/** `manual` and `flag` are pauses: after a level change by the user, and after `--thinking`. */
export type SwitchState = z.infer<typeof Switch>["state"];

const Decision = z.lazy(() =>
	z.object({
		rating: z.enum(RATINGS),
		/** The allowed level nearest to the rating. */
		wanted: z.optional(z.enum(LEVELS)),
		level: z.enum(LEVELS),
		reason: z.string(),
		classifier: z.string(),
		ms: z.number(),
	}),
);
export type Decision = z.infer<typeof Decision>;

const dataIn = (entries: readonly SessionEntry[], type: string): unknown[] =>
	entries.flatMap((entry) => (entry.type === "custom" && entry.customType === type ? [entry.data] : []));

export const switchTo = (pi: ExtensionAPI, state: SwitchState): void => pi.appendEntry(SWITCH, { state });

/** From every branch: pi keeps the user's level when they move in the tree, and so does the pause. */
export const switchState = (ctx: ExtensionContext): SwitchState =>
	parsedAs(Switch, dataIn(ctx.sessionManager.getEntries(), SWITCH).at(-1))?.state ?? "on";

export const saveDecision = (pi: ExtensionAPI, decision: Decision): void => pi.appendEntry(DECISION, decision);

export const decisionsOn = (ctx: ExtensionContext): Decision[] =>
	dataIn(ctx.sessionManager.getBranch(), DECISION).flatMap((data) => parsedAs(Decision, data) ?? []);
