// Lays the view out in whatever room the terminal has.
import { plural, printable } from "@pi-lean/core/text";
import { type Frame, horizontalRule, keyHints, wrapText } from "@pi-lean/core/ui";
import { flatten, type Row } from "../measure/row.ts";
import { describeUse } from "../measure/usage.ts";
import { nonEmpty } from "../non-empty.ts";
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
const MIN_WIDTH_FOR_MARGINS = 60;
const MIN_HEIGHT_FOR_TWO_DETAIL_LINES = 30;
const MAX_WARNINGS = 3;
/** A page's title, its two rules and its key hints. */
const LINES_AROUND_PAGE = 4;

const paragraph = (text: string, color: "warning" | "error" | "text" | "muted", { width, theme }: Frame): string[] =>
	wrapText(text, width).map((line) => theme.fg(color, line));

/** Exactly `count` lines, with blank ones added at the end. */
const fill = (lines: string[], count: number): string[] => Array.from({ length: count }, (_, at) => lines[at] ?? "");

/** The key hints, most important first, since a narrow terminal drops the last ones. */
function keysFor(state: State, row: Row | undefined): string[] {
	const { marks, report, scope, hasUsage } = state;
	const canApplyLater = marks.size > 0 && !hasCallsToFold(state) && report.price.cache !== "empty";
	const scopeKey = scope === "user" ? "s this project only" : "s all projects";
	const isOnCall = report.canMarkCalls && row !== undefined && callsOf(row).length > 0;
	return nonEmpty([
		markCount(state) > 0 && (canApplyLater ? "a apply now" : "a apply"),
		canApplyLater && "n from next conversation",
		marks.size > 0 && scopeKey,
		markCount(state) > 0 && "u discard",
		"? help",
		"Esc close",
		...(isOnCall ? ["space fold", "P pin"] : ["space mark", "d defer"]),
		hasUsage && "x mark unused",
		...["→ expand", "p preview", "/ search", "f filter", "⏎ open"],
		marks.size === 0 && scopeKey,
	]);
}

function renderPage(page: Page, state: State, frame: Frame): string[] {
	const { width, height, theme } = frame;
	if (page.wrapped?.width !== width) page.wrapped = { width, lines: wrapText(page.text, width) };
	const { lines } = page.wrapped;
	state.pageSize = height - LINES_AROUND_PAGE;
	page.lastTop = Math.max(0, lines.length - state.pageSize);
	page.top = Math.min(page.top, page.lastTop);
	const shown = fill(lines.slice(page.top), state.pageSize);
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

function rowDetails(row: Row, { scope }: State, frame: Frame): string[] {
	const warnings = flatten([row]).flatMap(
		(each) => each.warnings?.map((text) => (each === row ? text : `${each.name}: ${text}`)) ?? [],
	);
	const fixed = row.resource && whyCannotSwitch(row.resource, scope);
	const facts = [describeRow(row), row.use && describeUse(row.use), fixed && `fixed: ${fixed}`, row.source ?? row.name];
	return [
		...warnings.slice(0, MAX_WARNINGS).flatMap((text) => paragraph(`! ${text}`, "warning", frame)),
		...paragraph(printable(nonEmpty(facts).join(" · ")), "muted", frame),
	];
}

/** `room` is how many lines may stand above the key hints. */
function footer(state: State, frame: Frame, room: number, row: Row | undefined): string[] {
	const { confirming, notice } = state;
	if (confirming) {
		const question = confirming.startsWith("apply")
			? TURN_XRAY_OFF_QUESTION
			: `Close and lose ${plural(markCount(state), "mark")}?`;
		return [...paragraph(question, "warning", frame), keyHints(["y yes", "n no"], frame)];
	}
	const keys = keyHints(keysFor(state, row), frame);
	if (notice) return [...paragraph(notice.text, notice.isError ? "error" : "text", frame).slice(0, room), keys];
	const { effect, price } = markCount(state) > 0 ? describePending(state) : {};
	const pending = effect ? paragraph(effect, "text", frame) : [];
	if (price) pending.push(...paragraph(price, "warning", frame));
	// The details have a fixed height, so that the tree does not jump as the cursor moves. Only warnings get more lines.
	const usualLines = frame.height >= MIN_HEIGHT_FOR_TWO_DETAIL_LINES ? 2 : 1;
	const details = row ? rowDetails(row, state, frame) : [];
	const detailLines = row?.warnings?.length ? details.length : usualLines;
	return [...fill(details, Math.min(detailLines, room - pending.length)), ...pending.slice(0, room), keys];
}

function renderTree(state: State, frame: Frame, searchLine: (width: number) => string): string[] {
	const { width, height, theme } = frame;
	const lines = linesOf(state);
	const cursor = cursorIn(lines, state);
	const activeFilters = nonEmpty([state.filter?.name, state.query && !state.isTyping && `/${printable(state.query)}`]);
	const scope = state.scope === "project" && "switching for this project only";
	const units = showsCosts(state, frame) && "$ for each request";
	const head = [
		...card(state.report, state.saving, frame),
		horizontalRule(activeFilters.join(" "), nonEmpty([scope, units]).join(" · "), frame),
	];
	// One line is for the rule under the tree, and one for the key hints.
	const foot = state.isTyping
		? [searchLine(width), keyHints(["⏎ keep", "Esc clear"], frame)]
		: footer(state, frame, height - head.length - MIN_TREE_LINES - 2, lines[cursor]?.row);
	const size = Math.max(1, height - head.length - foot.length - 1);
	state.pageSize = size;
	state.top = Math.max(0, cursor - size + 1, Math.min(state.top, cursor, lines.length - size));
	const visible = lines.slice(state.top, state.top + size);
	const body = visible.map((line) => treeLine(line, line === lines[cursor], state, frame));
	if (body.length === 0) body.push(theme.fg("muted", "  Nothing matches."));
	const hint = markCount(state) === 0 ? (state.trimHint ?? "") : "";
	const place = lines.length > size ? `${cursor + 1}/${lines.length}` : "";
	return [...head, ...fill(body, size), horizontalRule(hint, place, frame), ...foot];
}

export function render(state: State, frame: Frame, searchLine: (width: number) => string): string[] {
	const { width, height } = frame;
	if (width < MIN_WIDTH || height < MIN_HEIGHT) {
		const next = state.confirming ? "y to go on, n to stay." : "Esc closes.";
		return wrapText(`xray needs ${MIN_WIDTH}x${MIN_HEIGHT}, and this is ${width}x${height}. ${next}`, width);
	}
	const margin = width < MIN_WIDTH_FOR_MARGINS ? 0 : Math.max(1, Math.floor((width - MAX_WIDTH) / 2));
	const inner = { ...frame, width: width - 2 * margin };
	const lines = state.page ? renderPage(state.page, state, inner) : renderTree(state, inner, searchLine);
	return lines.map((line) => " ".repeat(margin) + line);
}
