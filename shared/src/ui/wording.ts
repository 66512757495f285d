import { formatCount, printable } from "../text/index.ts";

/** Lines that a terminal shows as they are, and cannot take for commands. */
export const terminalText = (text: string): string =>
	text.split(/\r?\n/).map(printable).join("\n").replaceAll("\t", "   ");

export function describeSaving(before: number, after: number): string {
	if (after >= before) return `~${formatCount(after)} tokens`;
	return `~${formatCount(before)} → ${formatCount(after)} tokens (${Math.floor(100 * (1 - after / before))}% saved)`;
}
