// What the user has asked to switch, and where.

import { isResource, type Switch } from "../measure/switches.ts";
import { CODEMODE_REASON } from "../on-demand/codemode-only.ts";
import { PROJECT_CONTROLS, whyCannotSwitchResource } from "./edit-settings.ts";

/** The switches to flip: each goes off if it is on, and on if it is off. */
export type Marks = ReadonlySet<Switch>;

/** Whether a change is saved in the user's files or the project's. */
export type Scope = "user" | "project";

/** The reason why the target cannot be switched in this scope, as far as that is known without a dry run. */
export function whyCannotSwitch(target: Switch, scope: Scope): string | undefined {
	if (target.kind === "mcp") return undefined;
	if (isResource(target)) return whyCannotSwitchResource(target, scope);
	if (target.kind === "deferral" && target.enabled && target.isListedByCodemode)
		return `deferring would save nothing, because ${CODEMODE_REASON}`;
	return target.isSetByProject && scope === "user" ? PROJECT_CONTROLS : undefined;
}
