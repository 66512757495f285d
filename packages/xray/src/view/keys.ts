// What each key does to the state. A key with an effect outside the view returns an action.
import { positionAfterKey } from "@pi-lean/core/ui";
import type { Report } from "../measure/build-report.ts";
import { flatten, type Row, textOf } from "../measure/row.ts";
import { isResource } from "../measure/switches.ts";
import type { Marks } from "../switches/marks.ts";
import { helpFor } from "./help.ts";
import { markCandidates, toggleCalls, toggleDeferral, toggleSwitch } from "./marking.ts";
import { cursorIn, hasCallsToFold, type Line, linesOf, markCount, nextFilter, type State } from "./state.ts";

/** Undefined for a key that only changes the state. */
type Action = State["confirming"] | { open: string };

const MAX_PREVIEW_CHARS = 200_000;

export const TURN_XRAY_OFF_QUESTION = "Turn xray itself off? Only pi config can turn it on again.";

export const turnsXrayOff = (marks: Marks, { xrayPath }: Report): boolean =>
	[...marks].filter(isResource).some(({ path, enabled }) => enabled && path === xrayPath);

function preview(state: State, row: Row): void {
	const text = textOf(row);
	const cut = text.length > MAX_PREVIEW_CHARS ? `\n[${text.length - MAX_PREVIEW_CHARS} more characters not shown]` : "";
	const empty = row.tokens > 0 ? "(No text is known for these tokens.)" : "(It puts nothing in the request.)";
	state.page = { title: row.name, text: (text.slice(0, MAX_PREVIEW_CHARS) || empty) + cut, top: 0, lastTop: 0 };
}

/** Returns the action, or asks for confirmation first if leaving would lose marks. */
function leave(state: State, action: "close" | "leave for /mcp"): Action {
	if (markCount(state) === 0) return action;
	state.confirming = action;
	return undefined;
}

function apply(state: State, action: "apply" | "apply later"): Action {
	if (markCount(state) === 0) state.notice = { text: "Nothing is marked. Mark a row with space." };
	else if (action === "apply later" && hasCallsToFold(state))
		state.notice = { text: "Calls belong to this conversation. Apply with a, or unmark them." };
	else if (turnsXrayOff(state.marks, state.report)) state.confirming = action;
	else return action;
	return undefined;
}

function pressOnRow(state: State, key: string, { row, parent, isOpen }: Line): Action {
	const isMcpRow = Boolean(row.connectedBy);
	if (key === "enter" && isMcpRow) return leave(state, "leave for /mcp");
	if (key === "enter" && row.file) return { open: row.file };
	if (key === "enter") state.opened.set(row, !isOpen);
	if (key === "right" || key === "l") state.opened.set(row, true);
	if (key === "left" || key === "h") {
		if (isOpen) state.opened.set(row, false);
		else state.cursor = parent ?? row;
	}
	if ((key === " " || key === "space") && !toggleCalls(state, row, "fold")) toggleSwitch(state, row);
	if (key === "d") toggleDeferral(state, row);
	if (key === "P" && state.report.canMarkCalls && !toggleCalls(state, row, "pin"))
		state.notice = { text: "Only a call can be pinned. They are under messages." };
	if (key === "p") preview(state, row);
	return undefined;
}

/** Whether the row lists a tool's calls or one call's parts. "Expand all" skips those, since they can be thousands. */
const isItemList = ({ kind, name }: Row): boolean => kind === "message" && name !== "messages";

const holdsCursor = (row: Row, { cursor }: State): boolean => flatten([row]).some((each) => each === cursor);

function toggleAll(state: State, lines: Line[]): void {
	const shouldOpen = lines.some(({ row, isOpen }) => row.children && !isOpen && !isItemList(row));
	const { rows } = state.report;
	state.opened = new Map(flatten(rows).map((row) => [row, shouldOpen && !isItemList(row)]));
	if (!shouldOpen) state.cursor = rows.find((row) => holdsCursor(row, state));
}

/** Changes the search or the filter. Rows open and close afresh, to show the matches. */
export function setSearchOrFilter(state: State, change: Partial<Pick<State, "query" | "filter">>): void {
	Object.assign(state, change);
	state.opened = new Map();
	const { cursor, query, filter, report } = state;
	if (query || filter) state.cursor = linesOf(state).find(({ isOpen }) => !isOpen)?.row;
	// When the search is cleared, the ancestors of the cursor's row are opened, so that the row stays visible.
	else
		for (const row of flatten(report.rows)) if (row !== cursor && holdsCursor(row, state)) state.opened.set(row, true);
}

function pressInTree(state: State, key: string): Action {
	const lines = linesOf(state);
	const index = cursorIn(lines, state);
	const next = positionAfterKey(key, index, lines.length - 1, state.pageSize);
	if (next !== undefined) state.cursor = lines[next]?.row;
	if (key === "e") toggleAll(state, lines);
	if (key === "x") markCandidates(state);
	if (key === "u") Object.assign(state, { marks: new Set(), calls: new Map() });
	if (key === "s") state.scope = state.scope === "user" ? "project" : "user";
	if (key === "/") state.isTyping = true;
	if (key === "f") setSearchOrFilter(state, { filter: nextFilter(state) });
	if (key === "?") state.page = { title: "Keys", text: helpFor(state.report), top: 0, lastTop: 0 };
	if (key === "a" || key === "n") return apply(state, key === "a" ? "apply" : "apply later");
	if (key === "escape" || key === "ctrl+c" || key === "q") {
		if (state.query && key === "escape") setSearchOrFilter(state, { query: "" });
		else return leave(state, "close");
	}
	const line = lines[index];
	return line && pressOnRow(state, key, line);
}

export function press(state: State, key: string): Action {
	const { confirming, page } = state;
	state.notice = undefined;
	state.confirming = undefined;
	if (confirming) return key.toLowerCase() === "y" ? confirming : undefined;
	if (!page) return pressInTree(state, key);
	page.top = positionAfterKey(key, page.top, page.lastTop, state.pageSize) ?? page.top;
	if (["escape", "ctrl+c", "q", "p", "?", "enter", "left", "h"].includes(key)) state.page = undefined;
	return undefined;
}
