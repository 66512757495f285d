// A view that takes the whole terminal, and the measuring that keeps every line inside it.
import type { ExtensionContext, Theme } from "@earendil-works/pi-coding-agent";
import { decodePrintableKey, parseKey, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { terminalText } from "./terminal-text.ts";

export interface Frame {
	width: number;
	height: number;
	theme: Theme;
}

export interface Screen {
	render(frame: Frame): string[];
	/** `key` is a printable character or pi-tui's name for the key. `data` is the terminal's raw input. */
	press(key: string, data: string): void | Promise<void>;
}

/** Cuts or pads the text to exactly this width. A line wider than the terminal would crash pi. */
export const fit = (text: string, width: number): string => truncateToWidth(text, Math.max(0, width), "…", true);

export const alignRight = (text: string, width: number): string =>
	" ".repeat(Math.max(0, width - visibleWidth(text))) + text;

/** One line with `right` at the right edge, and as much of `left` as fits before it. */
export const leftAndRight = (left: string, right: string, width: number): string =>
	right ? `${fit(left, width - visibleWidth(right) - 1)} ${right}` : fit(left, width);

/** Wraps text to this width. It may come from anywhere, so control characters are made harmless first. */
export const wrapText = (text: string, width: number): string[] =>
	wrapTextWithAnsi(terminalText(text), Math.max(2, width));

/** Packs the items onto as few lines as hold them, without splitting any. */
export function packIntoLines(items: readonly string[], width: number, gap = "  "): string[] {
	const lines: string[] = [];
	for (const item of items) {
		const joined = `${lines.at(-1)}${gap}${item}`;
		if (lines.length > 0 && visibleWidth(joined) <= width) lines[lines.length - 1] = joined;
		else lines.push(item);
	}
	return lines;
}

/** One line of key hints such as "Esc close", with each key highlighted. Those that do not fit are dropped. */
export function keyHints(all: readonly string[], { width, theme }: Frame): string {
	const styled = all.map((hint) =>
		hint.replace(/^(\S+)(.*)$/, (_, key, action) => theme.fg("accent", key) + theme.fg("muted", action)),
	);
	return packIntoLines(styled, width)[0] ?? "";
}

/** A line across the screen, with a few words set into either end. */
export function horizontalRule(left: string, right: string, { width, theme }: Frame): string {
	const end = right && ` ${right} ─`;
	const start = left && `─ ${truncateToWidth(left, width - visibleWidth(end) - 4, "…")} `;
	const line = "─".repeat(Math.max(0, width - visibleWidth(start + end)));
	return theme.fg("muted", start) + theme.fg("borderMuted", line) + theme.fg("muted", end);
}

/** The new position, between 0 and `last`, after a key such as Down or PgUp. Undefined if the key is not for moving. */
export function positionAfterKey(key: string, position: number, last: number, page: number): number | undefined {
	const steps = { up: -1, k: -1, down: 1, j: 1, pageUp: -page, pageDown: page };
	const jumps = { g: -position, home: -position, G: last, end: last };
	const step = new Map(Object.entries({ ...steps, ...jumps })).get(key);
	return step === undefined ? undefined : Math.max(0, Math.min(last, position + step));
}

/** Opens a full-screen view. If a key's action throws, the view closes and the promise rejects, and pi goes on. */
export async function openScreen<T>(
	ctx: ExtensionContext,
	create: (close: (result: T) => void, redraw: () => void) => Screen,
): Promise<T> {
	const outcome = await ctx.ui.custom<{ result: T } | { error: unknown }>(
		(tui, theme, _keybindings, close) => {
			const redraw = () => tui.requestRender();
			const screen = create((result) => close({ result }), redraw);
			const press = async (key: string, data: string) => screen.press(key, data);
			return {
				render(width) {
					const height = tui.terminal.rows;
					const lines = screen.render({ width, height, theme });
					return Array.from({ length: height }, (_, row) => fit(lines[row] ?? "", width));
				},
				handleInput(data) {
					const typed = decodePrintableKey(data) ?? data;
					const key = /^[^\p{Cc}]$/u.test(typed) ? typed : (parseKey(data) ?? "");
					press(key, data).then(redraw, (error: unknown) => close({ error }));
					redraw();
				},
				invalidate() {},
			};
		},
		{ overlay: true, overlayOptions: { anchor: "top-left", width: "100%", maxHeight: "100%" } },
	);
	if ("error" in outcome) throw outcome.error;
	return outcome.result;
}
