// The few words beside a row's name.
import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import { isSchema, type McpServer, type Resource } from "@pi-lean/core/inventory";
import { plural } from "@pi-lean/core/text";
import { nonEmpty } from "../non-empty.ts";
import type { MeasuredPiece } from "./row.ts";
import type { DeferralSwitch, ToolSwitch } from "./switches.ts";

const noteOf = (...words: (string | false | undefined)[]) => nonEmpty(words).join(", ") || undefined;

export const toolSwitchNote = ({ enabled, isOnNow, isSetByProject, reach }: ToolSwitch) =>
	noteOf(
		enabled !== isOnNow ? `${enabled ? "on" : "off"} from the next start` : !enabled && "off",
		!enabled && reach === "script" && "its calls are refused",
		isSetByProject && "set by the project",
	);

export function deferralNote(deferral: DeferralSwitch): string | undefined {
	const { enabled, isOnNow, isLoaded, isSetByProject, isListedByCodemode } = deferral;
	// The switch is on for a tool or skill that is declared in full, so "off" means deferred.
	if (enabled && isOnNow) return undefined;
	if (isListedByCodemode) return "codemode, so not deferred";
	return noteOf(
		isOnNow ? "deferred in new conversations" : enabled ? "deferred in this conversation" : "deferred",
		!isOnNow && isLoaded && "loaded",
		isSetByProject && "set by the project",
	);
}

export function toolNote({ exposure }: ToolInfo, pieces: MeasuredPiece[]): string | undefined {
	// A tool that is sent as usual needs no note.
	if (pieces.some(isSchema)) return undefined;
	if (exposure !== "direct" && exposure !== "model-only") return exposure;
	return pieces.length > 0 ? "codemode" : "not sent";
}

export const resourceNote = ({ kind, enabled, loaded, skill, from }: Resource) =>
	noteOf(
		!enabled && (loaded ? "off after a reload" : "off"),
		enabled && !loaded && kind !== "extension" && "not loaded",
		skill?.disableModelInvocation && "explicit only",
		from.scope === "project" && "set by the project",
	);

export function serverNote({ state: whyUnusable, toolCount, directCount, indirect }: McpServer): string {
	if (whyUnusable && (directCount === 0 || whyUnusable === "disabled")) return whyUnusable;
	const direct = directCount >= toolCount ? "direct" : `direct ${directCount}/${toolCount}`;
	const howReached = directCount > 0 ? direct : `${indirect}, ${plural(toolCount, "tool")}`;
	return whyUnusable ? `${whyUnusable}, ${howReached}` : howReached;
}
