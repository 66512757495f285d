// The keys that mark rows: switches, and calls to fold or pin.
import { plural } from "@pi-lean/core/text";
import { flatten, type Row } from "../measure/row.ts";
import { isResource, type Switch } from "../measure/switches.ts";
import { toTurnOn } from "../switches/edit-settings.ts";
import { deferralsOf } from "../switches/find-deferrals.ts";
import { whyCannotSwitch } from "../switches/marks.ts";
import { type State, switchesOf } from "./state.ts";

/** The row itself if it is a call, and otherwise the calls directly under it. */
export const callsOf = (row: Row): Row[] => (row.call ? [row] : (row.children ?? []).filter(({ call }) => call));

/** A call's mark once the user applies the changes: the pending one from `callMarks`, or else the stored `row.mark`. */
export const markOn = (row: Row, { callMarks }: State) => callMarks.get(row) ?? row.mark ?? "none";

/** Marks the row's calls, or unmarks them if they are marked. Returns false if the row has no calls to mark. */
export function toggleCalls(state: State, row: Row, wanted: "fold" | "pin"): boolean {
	const calls = callsOf(row).filter(({ mark }) => mark !== "folded");
	if (!state.report.canMarkCalls || callsOf(row).length === 0) return false;
	if (calls.length === 0) state.notice = { text: "It is folded already. /smart-reader unfold brings it back." };
	// Folding all of a tool's calls leaves the pinned ones alone.
	const includesPinned = row.call || wanted === "pin";
	const targets = includesPinned ? calls : calls.filter((call) => markOn(call, state) !== "pin");
	const mark = targets.every((call) => markOn(call, state) === wanted) ? "none" : wanted;
	for (const call of targets) {
		if (mark === (call.mark ?? "none")) state.callMarks.delete(call);
		else state.callMarks.set(call, mark);
	}
	return true;
}

/** The switches that can be flipped in the present scope. If any cannot, a notice says why. */
function switchableAmong(all: Switch[], state: State): Switch[] {
	const reasons = all.map((each) => whyCannotSwitch(each, state.scope));
	const switchable = all.filter((_, index) => !reasons[index]);
	const reason = reasons.find(Boolean);
	if (reason)
		state.notice = { text: `${switchable.length > 0 ? "Part of it is not marked" : "Not marked"}: ${reason}.` };
	return switchable;
}

export function toggleSwitch(state: State, row: Row): void {
	const all = switchesOf(row);
	const switchable = switchableAmong(all, state);
	if (all.length === 0) state.notice = { text: whyNoSwitch(row, state) };
	const ifAllAreOff: Switch[] =
		row.kind === "package" ? toTurnOn(switchable.filter(isResource), state.report.settings) : switchable;
	markTogether(state, switchable, ifAllAreOff);
}

/** Marks the row's tools and skills to be deferred, or to be declared in full if all of them are deferred. */
export function toggleDeferral(state: State, row: Row): void {
	const all = deferralsOf(row);
	const switchable = switchableAmong(all, state);
	if (all.length === 0) state.notice = { text: "There is no tool or skill here that can be deferred." };
	markTogether(state, switchable, switchable);
}

/** Marks the switches that are on, or else `ifAllAreOff`. If they are all marked already, unmarks them. */
function markTogether({ marks }: State, switchable: Switch[], ifAllAreOff: Switch[]): void {
	const thatAreOn = switchable.filter(({ enabled }) => enabled);
	const targets = thatAreOn.length > 0 ? thatAreOn : ifAllAreOff;
	const wasMarked = targets.every((each) => marks.has(each));
	for (const each of switchable) marks.delete(each);
	if (!wasMarked) for (const each of targets) marks.add(each);
}

function whyNoSwitch({ kind }: Row, { report }: State): string {
	if (kind === "tool") return "This tool is not active, so it costs nothing.";
	return `Only a ${report.canMarkCalls ? "call, " : ""}tool, server, skill, extension, prompt or package can be marked.`;
}

export function markCandidates(state: State): void {
	const candidates = flatten(state.report.rows).filter(({ use }) => use?.isCandidate);
	const switchable = candidates
		.flatMap(switchesOf)
		.filter((each) => each.enabled && !whyCannotSwitch(each, state.scope));
	for (const each of switchable) state.marks.add(each);
	const others = candidates.length - switchable.length;
	const rest = others > 0 ? ` ${others} more cannot be switched here: /tool-stats says how.` : "";
	const text =
		candidates.length > 0
			? `Marked ${plural(switchable.length, "prune candidate")}.${rest}`
			: "There are no prune candidates.";
	state.notice = { text: state.hasUsage ? text : "Prune candidates come from pi-tool-stats, which has not answered." };
}
