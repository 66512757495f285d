// Whether this extension is on in a conversation. The state is kept in the session, to outlast /reload and a resume.

import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { entryType } from "@pi-lean/core/session";
import * as z from "zod/mini";

const Switch = z.lazy(() => z.object({ state: z.enum(["on", "off", "manual", "flag"]) }));
/** `manual` and `flag` are pauses: after a level change by the user, and after `--thinking`. */
export type SwitchState = z.infer<typeof Switch>["state"];

const switchEntries = entryType("pi-auto-thinking/switch", () => Switch);

export const saveSwitchState = (pi: ExtensionAPI, state: SwitchState): void => switchEntries.append(pi, { state });

/**
 * Reads the entries of all branches: pi keeps the level that the user set when they move in the session tree, so the
 * pause must stay too.
 */
export const readSwitchState = (ctx: ExtensionContext): SwitchState =>
	switchEntries.dataOf(ctx.sessionManager.getEntries().findLast(switchEntries.dataOf))?.state ?? "on";
