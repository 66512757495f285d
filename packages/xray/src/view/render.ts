// Lays the view out in whatever room the terminal has.
import { plural, printable } from "@pi-lean/core/text";
import { type Frame, horizontalRule, keyHints, wrapText } from "@pi-lean/core/ui";
import { type Row, withDescendants } from "../measure/row.ts";
import { describeUse } from "../measure/usage.ts";
import { whyCannotSwitch } from "../switches/marks.ts";
import { card } from "./card.ts";
import { TURN_XRAY_OFF_QUESTION } from "./keys.ts";
import { callsOf } from "./marking.ts";
import { describePending } from "./pending.ts";
import { cursorIn, hasCallsToFold, linesOf, markCount, type Page, type State } from "./state.ts";
import { describeRow } from "./text-and-json.ts";
import { showsCosts, treeLine } from "./tree.ts";

const MIN_WIDTH = 40;
const MIN_HEIGHT = 17;
const MIN_TREE_LINES = 3;
const MAX_WIDTH = 140;

/** The key hints, most important first, since a narrow terminal drops the last ones. */
function keysFor(state: State, row: Row | undefined): string[] {
	const { marks, report, scope, hasUsage } = state;
	const canWait = marks.size > 0 && !hasCallsToFold(state) && report.price.cache !== "empty";
	const scopeKey = scope === "user" ? "s this project only" : "s all projects";
	const isOnCall = report.canMarkCalls && row !== undefined && callsOf(row).length > 0;
	return [
		...(markCount(state) > 0 ? [canWait ? "a apply now" : "a apply"] : []),
		...(canWait ? ["n from next conversation"] : []),
		...(marks.size > 0 ? [scopeKey] : []),
		...(markCount(state) > 0 ? ["u discard"] : []),
		"? help",
		"Esc close",
		...(isOnCall ? ["space fold", "P pin"] : ["space mark", "d defer"]),
		...(hasUsage ? ["x mark unused"] : []),
		...["→ expand", "p preview", "/ search", "f filter", "⏎ open"],
		...(marks.size === 0 ? [scopeKey] : []),
	];
}

function renderPage(page: Page, state: State, frame: Frame): string[] {
	const { width, height, theme } = frame;
	if (page.wrapped?.width !== width) page.wrapped = { width, lines: wrapText(page.text, width) };
	const { lines } = page.wrapped;
	state.pageSize = height - 4;
	page.lastTop = Math.max(0, lines.length - state.pageSize);
	page.top = Math.min(page.top, page.lastTop);
	const shown = Array.from({ length: state.pageSize }, (_, index) => lines[page.top + index] ?? "");
	const place = page.lastTop > 0 ? `${page.top + 1}-${page.top + shown.length} of ${lines.length}` : "";
	const title = theme.bold(theme.fg("accent", printable(page.title)));
	return [
		title,
		horizontalRule("", "", frame),
		...shown,
		horizontalRule("", place, frame),
		keyHints(["Esc back", "↑↓ scroll"], frame),
	];
}

/** The warnings and details of the row under the cursor. */
function aboutRow(row: Row | undefined, { scope }: State, { width, theme }: Frame): string[] {
	if (!row) return [];
	const warned = withDescendants(row).filter(({ warnings }) => warnings?.length);
	const warnings = warned.flatMap(
		(each) => each.warnings?.map((text) => (each === row ? text : `${each.name}: ${text}`)) ?? [],
	);
	const fixed = row.resource && whyCannotSwitch(row.resource, scope);
	const facts = [describeRow(row), row.use && describeUse(row.use), fixed && `fixed: ${fixed}`, row.source ?? row.name]
		.filter(Boolean)
		.join(" · ");
	return [
		...warnings.slice(0, 3).flatMap((text) => wrapText(`! ${text}`, width).map((line) => theme.fg("warning", line))),
		...wrapText(printable(facts), width).map((line) => theme.fg("muted", line)),
	];
}

function footer(state: State, frame: Frame, room: number, row: Row | undefined): string[] {
	const { width, height, theme } = frame;
	const { confirming, notice } = state;
	const say = (text: string, color: "warning" | "error" | "text" | "muted") =>
		wrapText(text, width).map((line) => theme.fg(color, line));
	if (confirming) {
		const question = confirming.startsWith("apply")
			? TURN_XRAY_OFF_QUESTION
			: `Close and lose ${plural(markCount(state), "mark")}?`;
		return [...say(question, "warning"), keyHints(["y yes", "n no"], frame)];
	}
	const keys = keyHints(keysFor(state, row), frame);
	if (notice) return [...say(notice.text, notice.isError ? "error" : "text").slice(0, room - 1), keys];
	const { effect, price } = markCount(state) > 0 ? describePending(state) : {};
	const pending = [...(effect ? say(effect, "text") : []), ...(price ? say(price, "warning") : [])];
	// The details have a fixed height, so that the tree does not jump as the cursor moves. Only warnings get more lines.
	const usual = height >= 30 ? 2 : 1;
	const about = aboutRow(row, state, frame);
	const wanted = row?.warnings?.length ? about.length : usual;
	const shown = Array.from({ length: Math.min(wanted, room - 1 - pending.length) }, (_, index) => about[index] ?? "");
	return [...shown, ...pending.slice(0, room - 1), keys];
}

function renderTree(state: State, frame: Frame, searchLine: (width: number) => string): string[] {
	const { width, height, theme } = frame;
	const lines = linesOf(state);
	const cursor = cursorIn(lines, state);
	const narrowed = [state.filter?.name, state.query && !state.isTyping && `/${printable(state.query)}`].filter(Boolean);
	const scope = state.scope === "project" && "switching for this project only";
	const units = showsCosts(state, frame) && "$ for each request";
	const head = [
		...card(state.report, state.saved, frame),
		horizontalRule(narrowed.join(" "), [scope, units].filter(Boolean).join(" · "), frame),
	];
	const foot = state.isTyping
		? [searchLine(width), keyHints(["⏎ keep", "Esc clear"], frame)]
		: footer(state, frame, height - head.length - 1 - MIN_TREE_LINES, lines[cursor]?.row);
	const size = Math.max(1, height - head.length - foot.length - 1);
	state.pageSize = size;
	state.top = Math.max(0, cursor - size + 1, Math.min(state.top, cursor, lines.length - size));
	const body = Array.from({ length: size }, (_, index) => {
		const line = lines[state.top + index];
		if (line) return treeLine(line, state.top + index === cursor, state, frame);
		return index === 0 ? theme.fg("muted", "  Nothing matches.") : "";
	});
	return [
		...head,
		...body,
		horizontalRule(
			markCount(state) === 0 ? (state.trimHint ?? "") : "",
			lines.length > size ? `${cursor + 1}/${lines.length}` : "",
			frame,
		),
		...foot,
	];
}

export function render(state: State, frame: Frame, searchLine: (width: number) => string): string[] {
	const { width, height } = frame;
	if (width < MIN_WIDTH || height < MIN_HEIGHT) {
		const next = state.confirming ? "y to go on, n to stay." : "Esc closes.";
		return wrapText(`xray needs ${MIN_WIDTH}x${MIN_HEIGHT}, and this is ${width}x${height}. ${next}`, width);
	}
	const margin = width < 60 ? 0 : Math.max(1, Math.floor((width - MAX_WIDTH) / 2));
	const inner = { ...frame, width: width - 2 * margin };
	const lines = state.page ? renderPage(state.page, state, inner) : renderTree(state, inner, searchLine);
	return lines.map((line) => " ".repeat(margin) + line);
}
