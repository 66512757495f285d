// Drawing helpers for the usage and cost reports. The cost report also runs in a shell, so nothing here needs pi.
import type { ThemeColor } from "@earendil-works/pi-coding-agent";
import { formatDollars, printable } from "@pi-lean/core/text";
import { compact } from "es-toolkit";

export interface Page {
	width: number;
	paint(color: ThemeColor | "bold", text: string): string;
	wrap(text: string, width: number): string[];
}

/** For text that a terminal wraps by itself. */
export const PLAIN_PAGE: Page = { width: 100, paint: (_color, text) => text, wrap: (text) => [text] };

/** A text that is written as `condition && text`, and is left out if the condition fails. */
type Optional = string | false | undefined;

export const paragraphs = (texts: Optional[], color: ThemeColor, { wrap, paint, width }: Page): string[] =>
	compact(texts).flatMap((text) => wrap(printable(text), width).map((line) => paint(color, line)));

export const heading = (title: string, note: string, { paint }: Page): string =>
	paint("bold", title) + paint("muted", ` · ${note}`);

/** A round amount has no cents. */
export const shortDollars = (dollars: number): string => formatDollars(dollars).replace(/\.00$/, "");
