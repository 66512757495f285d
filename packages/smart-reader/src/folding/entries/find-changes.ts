// What a call did to files, by its arguments. Plain data in and out.
import type { ToolCall } from "@earendil-works/pi-ai";
import { countLines, groupBy, replacementsIn, stringsIn } from "@pi-lean/core/text";
import { findDefinitions } from "./find-definitions.ts";

export interface Change {
	path: string;
	how: "created" | "changed" | "replaced" | "new or replaced" | "deleted";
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
const LASTING_COMMANDS = [
	"git (?:commit|push|pull|merge|rebase|reset|checkout|switch|restore|stash|cherry-pick|revert|apply|clean|rm|mv|init|clone|worktree add)",
	"gh (?:pr|issue|release) (?:create|merge|edit|close|comment)",
	"(?:npm|pnpm|yarn|bun|pip|cargo|uv|go|apt|brew) (?:install|add|remove|get|mod tidy|publish)",
	String.raw`(?:sed -i|perl -\w*i|rm|mv|cp|tee)(?= )`,
];
const REDIRECT = String.raw`>>? ?(?!\/dev\/|\/tmp\/)[\w./-]+\.[a-z]\w*`;
const SIDE_EFFECT = new RegExp(
	String.raw`(?<=^|[\s;&|("'])(?:${LASTING_COMMANDS.join("|")}|${REDIRECT})(?![\w-])`,
	"g",
);

/** Without the text of a here-document or a patch, which is data. */
function withoutData(command: string): string {
	const [patchStart, patchEnd] = [command.indexOf("*** Begin Patch"), command.lastIndexOf("*** End Patch")];
	const text =
		patchStart !== -1 && patchEnd > patchStart ? command.slice(0, patchStart) + command.slice(patchEnd) : command;
	let endOfData: string | undefined;
	const lines = text.split("\n").filter((line) => {
		const isData = endOfData !== undefined;
		if (!isData) endOfData = /(?<!<)<<-? ?["']?(\w+)/.exec(line)?.[1];
		else if (line.trim() === endOfData) endOfData = undefined;
		return !isData;
	});
	return lines.join("\n");
}

export const sideEffectsOf = (command: string): string[] => [...new Set(withoutData(command).match(SIDE_EFFECT))];

/** The words after each `rm`, among which are the files that it deletes. */
export const removedBy = (command: string): string[] =>
	(withoutData(command).match(/(?<=(?:^|[\s;&|("'])rm )[^;&|\n]*/g) ?? []).flatMap((words) => words.split(/[\s"']+/));

/** The lines that only one of the texts has. */
function difference(oldText: string, newText: string): Pick<Change, "added" | "removed"> {
	const [before, after] = [oldText ? oldText.split("\n") : [], newText ? newText.split("\n") : []];
	function without(lines: string[], others: string[]): string[] {
		const unmatched = groupBy(others, (line) => line);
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
		const how = isNewFile === undefined ? "new or replaced" : isNewFile ? "created" : "replaced";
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
