import { cutText, formatCall, formatCount } from "@pi-lean/core/text";
import { terminalText } from "@pi-lean/core/ui";
import type { Call, Pi, SentResult } from "../harness/index.ts";
import { countTokens } from "../tokens.ts";

const HEAD_LINES = 16;
const TAIL_LINES = 6;
const MAX_LINE_CHARS = 160;

export const heading = (title: string): void => console.log(`\n=== ${title} ===`);

export function quote(text: string): void {
	const lines = terminalText(text).split("\n");
	const skipped = lines.length - HEAD_LINES - TAIL_LINES;
	const gap = `… (${formatCount(skipped)} more lines, which the tour does not print)`;
	const shown = skipped > 1 ? [...lines.slice(0, HEAD_LINES), gap, ...lines.slice(-TAIL_LINES)] : lines;
	for (const line of shown) console.log(`  │ ${cutText(line, MAX_LINE_CHARS)}`);
}

/** Has the scripted model make the call, and prints what it was sent. */
export async function showCall(pi: Pi, title: string, call: Call): Promise<SentResult> {
	const result = await pi.call(call);
	console.log(`\n${title}\nscripted model calls: ${formatCall(...call)}\nthe model was sent:`);
	quote(result.text);
	return result;
}

export async function showCommand(pi: Pi, line: string): Promise<void> {
	console.log(`\nthe user types: ${line}`);
	for (const { text } of await pi.command(line)) quote(text.replaceAll(pi.agentDir, "<agent dir>"));
}

export function showSaving(baseline: string, before: number, sent: string): void {
	const after = countTokens(sent);
	const saved =
		after < before
			? `${formatCount(before - after)} tokens saved (${Math.floor(100 * (1 - after / before))}%)`
			: "nothing saved";
	console.log(`${formatCount(after)} tokens, against ${formatCount(before)} for ${baseline}: ${saved}.`);
}
