// What the user has asked to switch, and where.
import type { Switch } from "../measure/switches.ts";
import { PROJECT_CONTROLS, whyFixed } from "./edit-settings.ts";

/** What is marked is to be switched: off if it is on, and on if it is off. */
export type Marks = ReadonlySet<Switch>;

/** Whose files take the change. */
export type Scope = "user" | "project";

/** Why it cannot be switched there, as far as that is known without a dry run. */
export function whyNot(target: Switch, scope: Scope): string | undefined {
	if (target.kind === "mcp") return undefined;
	if (target.kind !== "tool") return whyFixed(target, scope);
	return target.isSetByProject && scope === "user" ? PROJECT_CONTROLS : undefined;
}
