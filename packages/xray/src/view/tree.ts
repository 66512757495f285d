// Draws one line for each visible row of the tree.
import type { Theme } from "@earendil-works/pi-coding-agent";
import { visibleWidth } from "@earendil-works/pi-tui";
import { formatCount, printable } from "@pi-lean/core/text";
import { alignRight, type Frame, fit } from "@pi-lean/core/ui";
import { formatCost } from "../measure/price.ts";
import { flatten, type Row } from "../measure/row.ts";
import type { Switch } from "../measure/switches.ts";
import { shortUse } from "../measure/usage.ts";
import { nonEmpty } from "../non-empty.ts";
import { deferralsOf } from "../switches/find-deferrals.ts";
import { callsOf, markOn } from "./marking.ts";
import { type Line, type State, switchesOf } from "./state.ts";
import { describeRow, percentOf } from "./text-and-json.ts";

const MIN_WIDTH_FOR_BARS = 70;
const USE_WIDTH = 11;

const MIN_WIDTH_FOR_COSTS = 56;
const COST_WIDTH = 7;
/** Below this width, the bars give up some room to the costs. */
const MIN_WIDTH_FOR_FULL_BARS = 100;

export const showsCosts = ({ report }: State, { width }: Frame): boolean =>
	report.price.isInDollars && width >= MIN_WIDTH_FOR_COSTS;

function callMarkOf(calls: Row[], state: State, theme: Theme): string {
	const [mark, ...others] = new Set(calls.map((call) => markOn(call, state)));
	const isMixed = others.length > 0;
	if (isMixed) return calls.some((call) => state.callMarks.has(call)) ? theme.fg("warning", "◐ ") : "  ";
	if (mark === "fold") return theme.bold(theme.fg("error", "− "));
	return mark === "pin" ? theme.fg("accent", "◆ ") : "  ";
}

/** The row's sign if any of its switches is marked: `offSign` to turn off, `+` to turn on, `◐` if only some are. */
function markedSign(switches: Switch[], offSign: string, { marks }: State, theme: Theme): string | undefined {
	const marked = switches.find((each) => marks.has(each));
	if (!marked) return undefined;
	if (switches.some((each) => each.enabled === marked.enabled && !marks.has(each))) return theme.fg("warning", "◐ ");
	return theme.bold(marked.enabled ? offSign : theme.fg("success", "+ "));
}

function signOf(row: Row, state: State, theme: Theme): string {
	if (row.kind === "message") return callMarkOf(callsOf(row), state, theme);
	const switches = switchesOf(row);
	const deferrals = deferralsOf(row);
	const marked =
		markedSign(switches, theme.fg("error", "− "), state, theme) ??
		markedSign(deferrals, theme.fg("warning", "~ "), state, theme);
	if (marked) return marked;
	if (switches.length === 0) return "  ";
	if (!switches.some(({ enabled }) => enabled)) return theme.fg("dim", "○ ");
	const isDeferred = deferrals.length > 0 && deferrals.every(({ enabled }) => !enabled);
	return theme.fg("success", isDeferred ? "◌ " : "● ");
}

function shareBar(share: number, barCells: number): string {
	const halves = Math.ceil(share * barCells * 2);
	return ("━".repeat(Math.floor(halves / 2)) + "╸".repeat(halves % 2)).padEnd(barCells);
}

export function treeLine({ row, depth, isOpen }: Line, isCursor: boolean, state: State, frame: Frame): string {
	const { width, theme } = frame;
	const { total, rows, price } = state.report;
	const summarisedRows = isOpen || row.kind === "message" ? [row] : flatten([row]);
	const hasWarning = summarisedRows.some(({ warnings }) => warnings?.length);
	const name = printable(row.name).replaceAll("\t", " ");
	const label = [
		isCursor ? theme.fg("accent", "❯") : " ",
		hasWarning ? theme.bold(theme.fg("warning", "!")) : " ",
		" ".repeat(width < MIN_WIDTH_FOR_BARS ? depth : 1 + 2 * depth),
		theme.fg("muted", row.children ? (isOpen ? "▾ " : "▸ ") : "  "),
		signOf(row, state, theme),
		depth === 0 ? theme.bold(name) : theme.fg(row.tokens > 0 ? "text" : "muted", name),
		theme.fg("dim", describeRow(row) && `  ${printable(describeRow(row))}`),
	].join("");
	const roomTakenByCosts = showsCosts(state, frame) && width < MIN_WIDTH_FOR_FULL_BARS ? COST_WIDTH - 2 : 0;
	const barCells = width < MIN_WIDTH_FOR_BARS ? 0 : Math.floor(width / 8) - roomTakenByCosts;
	const digits = formatCount(total).length;
	const use = alignRight(row.use ? shortUse(row.use) : "", USE_WIDTH);
	const figures = nonEmpty([
		state.hasUsage && theme.fg(row.use?.verdict === "unused" ? "warning" : "muted", use),
		theme.fg(row.tokens > 0 ? "text" : "dim", alignRight(formatCount(row.tokens), digits)),
		theme.fg("muted", alignRight(row.tokens > 0 ? percentOf(row.tokens, total) : "", "100%".length)),
		showsCosts(state, frame) && theme.fg("muted", alignRight(formatCost(row.tokens, price), COST_WIDTH)),
		barCells > 0 && theme.fg(depth > 0 ? "dim" : "accent", shareBar(row.tokens / (rows[0]?.tokens || 1), barCells)),
	]).join(" ");
	const line = `${fit(label, width - visibleWidth(figures) - 1)} ${figures}`;
	// A truncated label ends with a code that resets every style, so that code is replaced to keep the highlight.
	return isCursor ? theme.bg("selectedBg", line.replaceAll("\u001b[0m", "\u001b[22;39m")) : line;
}
