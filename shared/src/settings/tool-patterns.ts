// Names of tools in a config or a command. As in pi's `--tools`, a `*` stands for any characters, and nothing else is
// special.

/** No provider allows these characters in a tool's name, so they mean a typo or an unsupported kind of pattern. */
const NEVER_IN_A_NAME = /[\s,?!^$|+\\()[\]{}]|\.\*|^$/;

export const TOOL_PATTERN_FORM = "a tool's name, in which only * is a wildcard";

export const hasWildcard = (text: string): boolean => text.includes("*");

export const canMatchATool = (pattern: string): boolean => !NEVER_IN_A_NAME.test(pattern);

/** A project can supply the pattern, so this uses no regular expression, which could take hours over `*a*a*a*a*b`. */
export function matchesTool(pattern: string, name: string): boolean {
	if (!hasWildcard(pattern)) return pattern === name;
	const [start = "", ...pieces] = pattern.split("*");
	const end = pieces.pop() ?? "";
	if (!name.startsWith(start)) return false;
	let position = start.length;
	for (const piece of pieces) {
		const found = name.indexOf(piece, position);
		if (found === -1) return false;
		position = found + piece.length;
	}
	return name.slice(position).endsWith(end);
}

export const matchesAnyTool = (patterns: readonly string[], name: string): boolean =>
	patterns.some((pattern) => matchesTool(pattern, name));

export function canMatchSameTool(first: string, second: string): boolean {
	if (!hasWildcard(first)) return matchesTool(second, first);
	if (!hasWildcard(second)) return matchesTool(first, second);
	// Only the starts and the ends have to agree: `a*x*z` and `ab*y*z` both match `abxyz`.
	const startOf = (pattern: string) => pattern.slice(0, pattern.indexOf("*"));
	const endOf = (pattern: string) => pattern.slice(pattern.lastIndexOf("*") + 1);
	const startsAgree = startOf(first).startsWith(startOf(second)) || startOf(second).startsWith(startOf(first));
	return startsAgree && (endOf(first).endsWith(endOf(second)) || endOf(second).endsWith(endOf(first)));
}
