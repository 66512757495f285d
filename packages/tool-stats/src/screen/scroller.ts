// A page of lines that scrolls between a title and its key hints. The cost and usage reports each use one.
import { type Frame, fit, horizontalRule, keyHints, leftAndRight, positionAfterKey, wrapText } from "@pi-lean/core/ui";
import type { Page } from "./page.ts";

const MIN_WIDTH = 20;
const MAX_WIDTH = 130;
/** The lines that never scroll: the title, the key hints, and a dividing line beside each. */
const FRAME_LINES = 4;
/** On a short screen, lines of the head are dropped to leave room for this many rows. */
const MIN_ROWS = 3;

/** A page in pi's TUI. */
export type Canvas = Frame & Page;

interface Content {
	/** Lines that stay in place above the rows. */
	head?: string[];
	rows: string[];
	/** A row to keep in sight. */
	cursor?: number;
}

/** Draws in the middle of the terminal, at a width that is easy to read. */
export const onCanvas =
	(draw: (canvas: Canvas) => string[]) =>
	(terminal: Frame): string[] => {
		const { theme } = terminal;
		const width = Math.max(MIN_WIDTH, Math.min(MAX_WIDTH, terminal.width - 2));
		const paint: Canvas["paint"] = (color, text) => (color === "bold" ? theme.bold(text) : theme.fg(color, text));
		const margin = " ".repeat(Math.max(0, Math.floor((terminal.width - width) / 2)));
		return draw({ ...terminal, width, paint, wrap: wrapText }).map((line) => margin + fit(line, width));
	};

/** Memoises `draw` until the width or the theme changes. */
export function drawnOnce<Drawn>(draw: (canvas: Canvas) => Drawn): (canvas: Canvas) => Drawn {
	let last: { appearance: string; drawn: Drawn } | undefined;
	return (canvas) => {
		// Empty text in two colours is just their escape codes, which tell one theme from another.
		const appearance = canvas.width + canvas.paint("muted", "") + canvas.paint("accent", "");
		if (last?.appearance !== appearance) last = { appearance, drawn: draw(canvas) };
		return last.drawn;
	};
}

export function createScroller(title: string, subtitle: string, keys: string[]) {
	let maxTop = 0;
	const scroller = {
		top: 0,
		pageSize: 1,
		render(canvas: Canvas, { head = [], rows, cursor }: Content): string[] {
			const { width, height, paint } = canvas;
			const fixed = head.slice(Math.max(0, head.length - (height - FRAME_LINES - MIN_ROWS)));
			const pageSize = Math.max(1, height - FRAME_LINES - fixed.length);
			maxTop = Math.max(0, rows.length - pageSize);
			const wanted =
				cursor === undefined ? scroller.top : Math.max(cursor - pageSize + 1, Math.min(cursor, scroller.top));
			const top = Math.min(wanted, maxTop);
			Object.assign(scroller, { top, pageSize });
			return [
				leftAndRight(paint("bold", paint("accent", title)), subtitle, width),
				horizontalRule("", "", canvas),
				...fixed,
				...Array.from({ length: pageSize }, (_, row) => rows[top + row] ?? ""),
				horizontalRule("", maxTop > 0 ? `${top + 1}-${top + pageSize} of ${rows.length}` : "", canvas),
				keyHints(keys, canvas),
			];
		},
		press(key: string): void {
			scroller.top =
				positionAfterKey(key === " " ? "pageDown" : key, scroller.top, maxTop, scroller.pageSize) ?? scroller.top;
		},
	};
	return scroller;
}
