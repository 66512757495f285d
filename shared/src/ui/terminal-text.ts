import { printable } from "../text/index.ts";

/** Lines that a terminal shows as they are, and cannot take for commands. */
export const terminalText = (text: string): string =>
	text.split(/\r?\n/).map(printable).join("\n").replaceAll("\t", "   ");
