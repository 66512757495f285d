// What the user has asked to switch, and where.

import { isUnfilterable, type Resource, removeCommand } from "@pi-lean/core/inventory";
import { isResource, type Switch } from "../measure/switches.ts";
import { CODEMODE_REASON } from "../on-demand/codemode-only.ts";

/** The switches (see measure/switches.ts) to flip. `enabled` is the state before: if true, the mark turns it off. */
export type Marks = ReadonlySet<Switch>;

/** Whether a change is saved in the user's files or the project's. */
export type Scope = "user" | "project";

export const PROJECT_CONTROLS = "the project controls it. Switch it there, with --project or s in the view";

function whyCannotSwitchResource(resource: Resource, scope: Scope): string | undefined {
	const { from } = resource;
	if (from.scope === "project" && scope === "user") return PROJECT_CONTROLS;
	if (from.scope === "temporary") return "it comes from the command line or from an extension, not from the settings";
	if (!isUnfilterable(resource)) return undefined;
	const reason = from.packageRoot
		? "a filter makes a package that is a bare folder vanish from pi"
		: "pi applies no filter to a package that is a single file";
	return `${reason}. Remove it with: ${removeCommand(resource)}`;
}

/** The reason why the target cannot be switched in this scope, as far as that is known without a dry run. */
export function whyCannotSwitch(target: Switch, scope: Scope): string | undefined {
	if (target.kind === "mcp") return undefined;
	if (isResource(target)) return whyCannotSwitchResource(target, scope);
	if (target.kind === "deferral" && target.enabled && target.isListedByCodemode)
		return `deferring would save nothing, because ${CODEMODE_REASON}`;
	return target.isSetByProject && scope === "user" ? PROJECT_CONTROLS : undefined;
}
