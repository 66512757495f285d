import { printable } from "../text/index.ts";

/** The text with its control characters made harmless, so that a terminal cannot take any of it for a command. */
export const terminalText = (text: string): string =>
	text.split(/\r?\n/).map(printable).join("\n").replaceAll("\t", "   ");
