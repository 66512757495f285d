// Helpers for drawing the cost report. The report also runs in a shell, where pi's modules for measuring text are
// absent. So tables put their figures first and the user's text last, where it needs no padding.
import { homedir } from "node:os";
import { sep } from "node:path";
import type { ThemeColor } from "@earendil-works/pi-coding-agent";
import { formatDollars, printable } from "@pi-lean/core/text";
import type { Amount } from "../scan/sums.ts";

export interface Page {
	width: number;
	paint(color: ThemeColor | "bold", text: string): string;
	wrap(text: string, width: number): string[];
}

/** For text that a terminal wraps by itself. */
export const PLAIN_PAGE: Page = { width: 100, paint: (_color, text) => text, wrap: (text) => [text] };

const EIGHTHS = " ▏▎▍▌▋▊▉";

/** Right-aligned cells, and the gap after them. */
export const columns = (cells: string[], widths: number[]): string =>
	`${cells.map((cell, at) => ` ${cell}`.padStart(widths[at] ?? 0)).join("")}  `;

export const paragraph = (text: string, color: ThemeColor, { wrap, paint, width }: Page): string[] =>
	wrap(printable(text), width).map((line) => paint(color, line));

export const withGaps = (sections: string[][]): string[] =>
	sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));

export const costCell = ({ cost, tokens }: Amount): string =>
	cost === 0 && tokens > 0 ? "no price" : formatDollars(cost);

/** What is compared in shares and charts: dollars, or tokens where nothing has a price. */
export const measureFor =
	(total: Amount) =>
	({ cost, tokens }: Amount): number =>
		total.cost > 0 ? cost : tokens;

export function bar(share: number, width: number): string {
	const eighths = share > 0 ? Math.max(1, Math.round(8 * share * Math.max(1, width))) : 0;
	return ("█".repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8]).trimEnd();
}

export const folderName = (path: string): string =>
	printable(`${path}${sep}`.startsWith(`${homedir()}${sep}`) ? `~${path.slice(homedir().length)}` : path);
