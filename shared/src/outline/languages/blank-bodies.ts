// For Ruby and Bash. After a failed parse, function bodies are found by their indentation, and blanked.
import { blanked } from "../../text/index.ts";
import { type Replacement, replaceRanges } from "../model/source.ts";

/**
 * `head` matches a function's first line, with its indentation as group 1, and `closer` starts its last line. `filler`
 * is a statement of one character that is left as the body.
 */
export function withBlankBodies(text: string, head: RegExp, closer: string, filler: string): string {
	const replacements: Replacement[] = [];
	for (const { 0: line, 1: indent = "", index } of text.matchAll(head)) {
		if (index < (replacements.at(-1)?.to ?? 0)) continue;
		const from = index + line.length;
		// The next line that is not indented deeper than the head, and is no blank line, comment or clause like `rescue`.
		const outdented = new RegExp(`\\n(?!${indent}[ \\t]|\\s*\\n|#|${indent}(?:rescue|ensure|else)\\b)`, "g");
		outdented.lastIndex = from;
		const to = outdented.exec(text)?.index;
		if (to === undefined || !text.startsWith(`\n${indent}${closer}`, to)) continue;
		// A body with an inner function must stay. The loop comes to the inner function next.
		if (text.slice(from, to).search(head) !== -1) continue;
		replacements.push({ from, to, text: blanked(text.slice(from, to)).replace(" ", filler) });
	}
	return replaceRanges(text, replacements);
}
