import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { printable } from "../text/index.ts";
import { type Frame, horizontalRule, keyHints, openScreen, wrapText } from "../ui/index.ts";
import type { Card } from "./card.ts";
import { type Overview, type PackageRow, startOverview } from "./overview.ts";

const LABEL_WIDTH = 10;
const NAME_WIDTH = 15;
const BAR_WIDTH = 20;
const MAX_LINES_OF_ROW = 3;

/** What the user has asked for. Undefined if they only closed the screen. */
type Choice = "settings" | { command: string } | undefined;

/** The key that opens a package is its initial. smart-reader has `r`, because `s` opens the settings. */
const keyOf = (name: string): string => (name === "smart-reader" ? "r" : name.charAt(0));

function labelled(label: string, text: string, { width, theme }: Frame): string[] {
	const lines = wrapText(text, width - LABEL_WIDTH - 2).slice(0, MAX_LINES_OF_ROW);
	return lines.map((line, index) => ` ${theme.bold((index === 0 ? label : "").padEnd(LABEL_WIDTH))}${line}`);
}

function bar(share: number, { theme }: Frame): string {
	const filled = Math.min(BAR_WIDTH, Math.ceil(share * BAR_WIDTH));
	return theme.fg("accent", "█".repeat(filled)) + theme.fg("dim", "░".repeat(BAR_WIDTH - filled));
}

function packageLine({ name, isInstalled, state }: PackageRow, { theme }: Frame): string {
	const line = name.padEnd(NAME_WIDTH) + printable(state);
	return isInstalled ? ` ${theme.fg("accent", keyOf(name))}  ${line}` : `    ${theme.fg("dim", line)}`;
}

function render({ today, saved, context, contextShare, next, packages }: Overview, frame: Frame): string[] {
	const indent = " ".repeat(LABEL_WIDTH + 1);
	const missing = packages.find(({ isInstalled }) => !isInstalled);
	const hints = ["s settings", ...(next.command ? ["Enter do the next step"] : []), "Esc close"];
	const body = [
		horizontalRule("pi-lean", "", frame),
		"",
		...labelled("Today", today, frame),
		...labelled("Saved", saved, frame),
		...labelled("Context", context, frame),
		...(contextShare === undefined ? [] : [indent + bar(contextShare, frame)]),
		"",
		...labelled("Next", next.text, frame),
		...(next.command ? [indent + frame.theme.fg("accent", printable(next.command))] : []),
		"",
		horizontalRule("Packages: a key opens one", missing ? `to add one: npm run add ${missing.name}` : "", frame),
		...packages.map((row) => packageLine(row, frame)),
	];
	const room = frame.height - 2;
	const fitted = body.length > room ? body.filter((line) => line !== "") : body;
	return [
		...Array.from({ length: room }, (_, row) => fitted[row] ?? ""),
		horizontalRule("", "", frame),
		` ${keyHints(hints, { ...frame, width: frame.width - 1 })}`,
	];
}

export const showOverview = (cards: readonly Card[], ctx: ExtensionCommandContext) =>
	openScreen<Choice>(ctx, (close, redraw) => {
		const { overview } = startOverview(cards, ctx, redraw);
		return {
			render: (frame) => render(overview, frame),
			press(key) {
				const { command } = overview.next;
				const name = cards.find((card) => keyOf(card.name) === key)?.name;
				if (["escape", "q", "ctrl+c"].includes(key)) close(undefined);
				else if (key === "s") close("settings");
				else if (key === "enter" && command) close({ command });
				else if (name) close({ command: `/${name}` });
			},
		};
	});
