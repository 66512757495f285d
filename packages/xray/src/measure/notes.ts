// The few words beside a row's name.
import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import type { McpServer, Resource } from "@pi-lean/core/inventory";
import { plural } from "@pi-lean/core/text";
import type { MeasuredPiece } from "./row.ts";
import type { DeferralSwitch, ToolSwitch } from "./switches.ts";

export function toolSwitchNote({ enabled, isOnNow, isSetByProject, reach }: ToolSwitch): string | undefined {
	const notes = [
		enabled !== isOnNow ? `${enabled ? "on" : "off"} from the next start` : !enabled && "off",
		!enabled && reach === "script" && "its calls are refused",
		isSetByProject && "set by the project",
	];
	return notes.filter(Boolean).join(", ") || undefined;
}

export function deferralNote(deferral: DeferralSwitch): string | undefined {
	const { enabled, isOnNow, isLoaded, isSetByProject, isListedByCodemode } = deferral;
	if (enabled && isOnNow) return undefined;
	if (isListedByCodemode) return "codemode, so not deferred";
	const notes = [
		isOnNow ? "deferred in new conversations" : enabled ? "deferred in this conversation" : "deferred",
		!isOnNow && isLoaded && "loaded",
		isSetByProject && "set by the project",
	];
	return notes.filter(Boolean).join(", ");
}

export function toolNote({ exposure }: ToolInfo, pieces: MeasuredPiece[]): string | undefined {
	// A piece outside every section is the tool's schema. The tool is then sent as usual, which needs no note.
	if (pieces.some(({ section }) => section === undefined)) return undefined;
	if (exposure !== "direct" && exposure !== "model-only") return exposure;
	return pieces.length > 0 ? "codemode" : "not sent";
}

export function resourceNote({ kind, enabled, loaded, skill, from }: Resource): string | undefined {
	const notes = [
		...(enabled ? [] : [loaded ? "off after a reload" : "off"]),
		...(enabled && !loaded && kind !== "extension" ? ["not loaded"] : []),
		...(skill?.disableModelInvocation ? ["explicit only"] : []),
		...(from.scope === "project" ? ["set by the project"] : []),
	];
	return notes.join(", ") || undefined;
}

export function serverNote({ state, toolCount, directCount, indirect }: McpServer): string {
	if (state && (directCount === 0 || state === "disabled")) return state;
	const direct = directCount >= toolCount ? "direct" : `direct ${directCount}/${toolCount}`;
	const howReached = directCount > 0 ? direct : `${indirect}, ${plural(toolCount, "tool")}`;
	return state ? `${state}, ${howReached}` : howReached;
}
