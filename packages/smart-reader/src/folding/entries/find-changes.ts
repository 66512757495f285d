// What a call did to files, by its arguments. Plain data in and out.
import type { ToolCall } from "@earendil-works/pi-ai";
import { countLines, replacementsIn, stringsIn } from "@pi-lean/core/text";
import { findDefinitions } from "./find-definitions.ts";

export interface Change {
	path: string;
	/** `written` is for a write that may have made the file or replaced it. */
	how: "created" | "changed" | "written" | "deleted";
	added: string[];
	removed: string[];
	/** A line that stands where the change is, by which the symbol around it can be found. */
	landmark?: string;
}

const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)$/;
const PATCH_ACTIONS = new Map<string, Change["how"]>([
	["Add", "created"],
	["Update", "changed"],
	["Delete", "deleted"],
]);

/** Commands whose work outlasts them. It cannot be complete, and the record says so. */
const SIDE_EFFECT =
	/(?:^|[\s;&|("'])((?:git (?:commit|push|merge|rebase|reset|checkout|switch|restore|stash|cherry-pick|revert|apply|clean|rm|mv)|gh (?:pr|issue|release) (?:create|merge|edit|close|comment)|(?:npm|pnpm|yarn|bun|pip|cargo|uv) (?:install|add|remove|publish)|sed -i|perl -\w*i|rm|mv|cp|tee)(?= )|>>? ?(?!\/dev\/|\/tmp\/)[\w./-]+\.[a-z]\w*)/g;

export const sideEffectsOf = (command: string): string[] => [
	// What follows the start of a here-document is data.
	...new Set(
		[
			...command.replace(/(<<.*)\n.*/s, (_, start: string) => start.split("\n", 1)[0] ?? "").matchAll(SIDE_EFFECT),
		].flatMap(([, effect]) => effect ?? []),
	),
];

/** The lines that only one of the texts has. */
function difference(oldText: string, newText: string): Pick<Change, "added" | "removed"> {
	const [before, after] = [oldText ? oldText.split("\n") : [], newText ? newText.split("\n") : []];
	function without(lines: string[], others: string[]): string[] {
		const unmatched = Map.groupBy(others, (line) => line);
		return lines.filter((line) => unmatched.get(line)?.pop() === undefined);
	}
	return { added: without(after, before), removed: without(before, after) };
}

/** The files in a patch of the `*** Begin Patch` kind. One inside a script has its line breaks escaped. */
function patchedFiles(argument: string): Change[] {
	const start = argument.indexOf("*** Begin Patch");
	if (start === -1) return [];
	const patch = argument.slice(start);
	const changes: Change[] = [];
	for (const line of patch.split(patch.startsWith("*** Begin Patch\\n") ? "\\n" : "\n")) {
		const [, action = "", path] = PATCHED_FILE.exec(line) ?? [];
		const [how, change] = [PATCH_ACTIONS.get(action), changes.at(-1)];
		const movedTo = /^\*\*\* Move to: (.+)/.exec(line)?.[1];
		if (path && how) changes.push({ path, how, added: [], removed: [] });
		else if (movedTo) changes.push({ path: movedTo, how: "created", added: [], removed: [] });
		else if (change && /^[+-]/.test(line)) change[line.startsWith("+") ? "added" : "removed"].push(line.slice(1));
		if (change && /^[ -]/.test(line) && /\w{4}/.test(line)) change.landmark ??= line.slice(1);
	}
	return changes;
}

/** `isNewFile` is known for a write that pi-smart-reader saw being made. */
export function findChanges(tool: string, args: ToolCall["arguments"], isNewFile?: boolean): Change[] {
	const { path, content } = args;
	if (tool === "write" && typeof path === "string" && typeof content === "string") {
		const how = isNewFile === undefined ? "written" : isNewFile ? "created" : "changed";
		return [{ path, how, added: content.split("\n", countLines(content)), removed: [] }];
	}
	const replacements = replacementsIn(args);
	if (typeof path !== "string" || replacements.length === 0) return stringsIn(args).flatMap(patchedFiles);
	const differences = replacements.map(({ oldText, newText }) => difference(oldText, newText));
	const [added, removed] = [differences.flatMap((each) => each.added), differences.flatMap((each) => each.removed)];
	const landmark = replacements[0]?.oldText.split("\n").find((line) => /\w{4}/.test(line));
	return [{ path, how: "changed", added, removed, landmark }];
}

/** The innermost definition around a line, in the first of the texts that has the line once. */
export function symbolAround(landmark: string, texts: Iterable<string>): string | undefined {
	for (const text of texts) {
		const at = text.indexOf(landmark);
		if (at === -1 || at !== text.lastIndexOf(landmark)) continue;
		const line = countLines(`${text.slice(0, at)} `) - 1;
		return findDefinitions(text).findLast(({ first, last }) => first <= line && line <= last)?.name;
	}
	return undefined;
}
