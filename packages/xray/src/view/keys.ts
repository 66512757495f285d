// What each key does to the state. What reaches outside the view is returned as an action.
import { plural } from "@pi-lean/core/text";
import { moved } from "@pi-lean/core/ui";
import type { Report } from "../measure/build-report.ts";
import { type Row, textOf, withDescendants } from "../measure/row.ts";
import type { Marks } from "../switches/describe-effect.ts";
import { toTurnOn, whyFixed } from "../switches/edit-settings.ts";
import { cursorIn, type Line, linesOf, nextFilter, resourcesOf, type State } from "./state.ts";

export type Action = "close" | "apply" | "mcp" | { open: string };

const MAX_PREVIEW_CHARS = 200_000;

export const OWN_OFF_QUESTION = "Turn xray itself off? Only pi config can turn it on again.";

const HELP = `↑ ↓ j k  move
g G      first, last
PgUp Dn  move by a page
→ l      expand
← h      collapse, or go to parent
e        expand or collapse all
space    mark to turn off or on
x        mark all prune candidates
a        apply marks and reload
u        discard marks
/        search names and sources
f        next filter
p        preview what is sent
⏎        expand, or open the file
Esc      clear the search, or close

● is on, ○ is off, − and + are marked, ◐ is partly marked, and ! is a warning. Shares are of the tokens in use.

The total is pi's own. "estimate" means that no reply has been counted yet, and ≈ that the configuration was loaded after the last one.

With pi-tool-stats, 12× 3d means 12 uses in 30 days, the last 3 days ago. ? means not tracked.`;

export const turnsXrayOff = (marks: Marks, { ownPath }: Report): boolean =>
	[...marks].some(({ path, enabled }) => enabled && path === ownPath);

function whyNoSwitch({ kind, via }: Row): string {
	if (via) return "MCP servers are switched in /mcp: press ⏎.";
	if (kind === "tool") return "pi has no switch for one tool. Mark its extension, if it has one.";
	return "Only a skill, extension, prompt or package can be marked.";
}

function toggleMark(state: State, row: Row): void {
	const all = resourcesOf(row);
	const free = all.filter((resource) => !whyFixed(resource));
	const [reason] = all.flatMap((resource) => whyFixed(resource) ?? []);
	if (reason) state.notice = { text: `${free.length > 0 ? "Part of it is not marked" : "Not marked"}: ${reason}.` };
	if (all.length === 0) state.notice = { text: whyNoSwitch(row) };
	// A package goes off while any of it is on.
	const isOn = free.some(({ enabled }) => enabled);
	const targets = isOn ? free.filter(({ enabled }) => enabled) : toTurnOn(free, state.report.settings);
	const wasMarked = targets.every((resource) => state.marks.has(resource));
	for (const resource of free) state.marks.delete(resource);
	if (!wasMarked) for (const resource of targets) state.marks.add(resource);
}

function markCandidates(state: State): void {
	const candidates = state.report.rows.flatMap(withDescendants).filter(({ use }) => use?.isCandidate);
	const free = candidates.flatMap(({ resource }) => (resource?.enabled && !whyFixed(resource) ? resource : []));
	for (const resource of free) state.marks.add(resource);
	const others = candidates.length - free.length;
	const rest = others > 0 ? ` ${others} more cannot be switched here: /tool-stats says how.` : "";
	const text =
		candidates.length > 0
			? `Marked ${plural(free.length, "prune candidate")}.${rest}`
			: "There are no prune candidates.";
	state.notice = { text: state.hasUsage ? text : "Prune candidates come from pi-tool-stats, which has not answered." };
}

function preview(state: State, row: Row): void {
	const text = textOf(row);
	const cut = text.length > MAX_PREVIEW_CHARS ? `\n[${text.length - MAX_PREVIEW_CHARS} more characters not shown]` : "";
	const empty = row.tokens > 0 ? "(No text is known for these tokens.)" : "(It puts nothing in the request.)";
	state.page = { title: row.name, text: (text.slice(0, MAX_PREVIEW_CHARS) || empty) + cut, top: 0, lastTop: 0 };
}

/** Asks first when marks would be lost. */
function leave(state: State, action: "close" | "mcp"): Action | undefined {
	if (state.marks.size === 0) return action;
	state.asking = action;
	return undefined;
}

function pressOnRow(state: State, key: string, { row, parent, isOpen }: Line): Action | undefined {
	if (key === "enter" && row.via) return leave(state, "mcp");
	if (key === "enter" && row.file) return { open: row.file };
	if (key === "enter") state.opened.set(row, !isOpen);
	if (key === "right" || key === "l") state.opened.set(row, true);
	if (key === "left" || key === "h") {
		if (isOpen) state.opened.set(row, false);
		else state.cursor = parent ?? row;
	}
	if (key === " " || key === "space") toggleMark(state, row);
	if (key === "p") preview(state, row);
	return undefined;
}

function toggleAll(state: State, lines: Line[]): void {
	const shouldOpen = lines.some(({ row, isOpen }) => row.children && !isOpen);
	const { rows } = state.report;
	state.opened = new Map(rows.flatMap(withDescendants).map((row) => [row, shouldOpen]));
	if (!shouldOpen) state.cursor = rows.find((row) => withDescendants(row).some((each) => each === state.cursor));
}

/** Changes the search or the filter. Rows open and close afresh, to show the matches. */
export function narrow(state: State, change: Partial<Pick<State, "query" | "filter">>): void {
	Object.assign(state, change);
	state.opened = new Map();
	const { cursor, query, filter, report } = state;
	if (query || filter) state.cursor = linesOf(state).find(({ isOpen }) => !isOpen)?.row;
	// Going back to the whole tree keeps the row that was found in sight.
	for (const row of query || filter ? [] : report.rows.flatMap(withDescendants)) {
		if (row !== cursor && withDescendants(row).some((each) => each === cursor)) state.opened.set(row, true);
	}
}

function pressInTree(state: State, key: string): Action | undefined {
	const lines = linesOf(state);
	const index = cursorIn(lines, state);
	const next = moved(key, index, lines.length - 1, state.pageSize);
	if (next !== undefined) state.cursor = lines[next]?.row;
	if (key === "e") toggleAll(state, lines);
	if (key === "x") markCandidates(state);
	if (key === "u") state.marks.clear();
	if (key === "/") state.isTyping = true;
	if (key === "f") narrow(state, { filter: nextFilter(state) });
	if (key === "?") state.page = { title: "Keys", text: HELP, top: 0, lastTop: 0 };
	if (key === "a") {
		if (state.marks.size === 0) state.notice = { text: "Nothing is marked. Mark a row with space." };
		else if (turnsXrayOff(state.marks, state.report)) state.asking = "apply";
		else return "apply";
	}
	if (key === "escape" || key === "ctrl+c" || key === "q") {
		if (state.query && key === "escape") narrow(state, { query: "" });
		else return leave(state, "close");
	}
	const line = lines[index];
	return line && pressOnRow(state, key, line);
}

export function press(state: State, key: string): Action | undefined {
	const { asking, page } = state;
	state.notice = undefined;
	state.asking = undefined;
	if (asking) return key.toLowerCase() === "y" ? asking : undefined;
	if (!page) return pressInTree(state, key);
	page.top = moved(key, page.top, page.lastTop, state.pageSize) ?? page.top;
	if (["escape", "ctrl+c", "q", "p", "?", "enter", "left", "h"].includes(key)) state.page = undefined;
	return undefined;
}
