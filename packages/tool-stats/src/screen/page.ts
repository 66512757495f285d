// Drawing helpers for the usage and cost reports. The cost report also runs in a shell, so nothing here needs pi.
import type { ThemeColor } from "@earendil-works/pi-coding-agent";
import { formatCount, formatDollars, printable } from "@pi-lean/core/text";

export interface Page {
	width: number;
	paint(color: ThemeColor | "bold", text: string): string;
	wrap(text: string, width: number): string[];
}

/** For text that a terminal wraps by itself. */
export const PLAIN_PAGE: Page = { width: 100, paint: (_color, text) => text, wrap: (text) => [text] };

/** A text that is written as `condition && text`, and is left out if the condition fails. */
type Optional = string | false | undefined;

export const present = (texts: Optional[]): string[] => texts.flatMap((text) => text || []);

export const paragraphs = (texts: Optional[], color: ThemeColor, { wrap, paint, width }: Page): string[] =>
	present(texts).flatMap((text) => wrap(printable(text), width).map((line) => paint(color, line)));

export const heading = (title: string, note: string, { paint }: Page): string =>
	paint("bold", title) + paint("muted", ` · ${note}`);

/** The sections that have any lines, with a blank line between each two. */
export const withGaps = (sections: string[][]): string[] =>
	sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));

/** Such as `1,200 requests`. */
export const counted = (count: number, noun: string): string =>
	`${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A round amount has no cents. */
export const shortDollars = (dollars: number): string => formatDollars(dollars).replace(/\.00$/, "");
