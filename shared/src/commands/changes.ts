// The lines that an edit, a write or a patch adds to files and removes from them, going by the call's arguments.
import type { ToolCall } from "@earendil-works/pi-ai";
import { countLines, groupBy, replacementsIn, stringsIn } from "../text/index.ts";
import { scriptIn, stepsOfCall } from "./of-call.ts";

export interface Change {
	path: string;
	how: "created" | "changed" | "replaced" | "new or replaced" | "deleted";
	added: string[];
	removed: string[];
	/** A line of the old text near the change, which is searched for later to find the enclosing symbol. */
	landmark?: string;
}

const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)$/;
const PATCH_ACTIONS: Record<string, Change["how"]> = { Add: "created", Update: "changed", Delete: "deleted" };
/** A line without a word of this length, such as `}`, is too common to be a landmark. */
const HAS_WORD = /\w{4}/;

/** The lines that only one of the texts has. */
function difference(oldText: string, newText: string): Pick<Change, "added" | "removed"> {
	const before = oldText ? oldText.split("\n") : [];
	const after = newText ? newText.split("\n") : [];
	function without(lines: string[], others: string[]): string[] {
		const unmatched = groupBy(others, (line) => line);
		return lines.filter((line) => unmatched.get(line)?.pop() === undefined);
	}
	return { added: without(after, before), removed: without(before, after) };
}

/** The changes in a patch of the `*** Begin Patch` kind. A patch inside a script has its line breaks escaped. */
function patchedFiles(argument: string): Change[] {
	const start = argument.indexOf("*** Begin Patch");
	if (start === -1) return [];
	const patch = argument.slice(start);
	const changes: Change[] = [];
	for (const line of patch.split(patch.startsWith("*** Begin Patch\\n") ? "\\n" : "\n")) {
		const [, action = "", path] = PATCHED_FILE.exec(line) ?? [];
		const how = PATCH_ACTIONS[action];
		const change = changes.at(-1);
		const movedTo = /^\*\*\* Move to: (.+)/.exec(line)?.[1];
		if (path && how) changes.push({ path, how, added: [], removed: [] });
		else if (change && movedTo && movedTo !== change.path) {
			change.how = "deleted";
			changes.push({ path: movedTo, how: "created", added: [], removed: [] });
		} else if (change && /^[+-]/.test(line)) change[line.startsWith("+") ? "added" : "removed"].push(line.slice(1));
		if (change && /^[ -]/.test(line) && HAS_WORD.test(line)) change.landmark ??= line.slice(1);
	}
	return changes;
}

/** The texts that a call applies as patches. A patch in any other text is only quoted. */
function patchesIn(tool: string, args: ToolCall["arguments"]): string[] {
	const applied = stepsOfCall(args).filter(({ program }) => program === "apply_patch");
	const script = scriptIn(args);
	const givenToTool = /patch|edit/i.test(tool) ? stringsIn(args) : [];
	return [
		...givenToTool.filter((text) => text.trimStart().startsWith("*** Begin Patch")),
		...applied.flatMap(({ words, hereTexts }) => stringsIn([words, hereTexts])),
		...(script?.includes("tools.apply_patch(") ? [script] : []),
	];
}

/** `isNewFile` says whether a write created its file. It is undefined unless pi-smart-reader recorded that. */
export function findChanges(tool: string, args: ToolCall["arguments"], isNewFile?: boolean): Change[] {
	const { path, content } = args;
	if (typeof path !== "string" || (tool !== "edit" && tool !== "write"))
		return patchesIn(tool, args).flatMap(patchedFiles);
	if (tool === "write" && typeof content === "string") {
		const how = isNewFile === undefined ? "new or replaced" : isNewFile ? "created" : "replaced";
		return [{ path, how, added: content.split("\n", countLines(content)), removed: [] }];
	}
	// An `edit` tool from another extension may have other arguments, and then there are no replacements.
	const replacements = replacementsIn(args);
	const differences = replacements.map(({ oldText, newText }) => difference(oldText, newText));
	const added = differences.flatMap((each) => each.added);
	const removed = differences.flatMap((each) => each.removed);
	const landmark = replacements[0]?.oldText.split("\n").find((line) => HAS_WORD.test(line));
	return [{ path, how: "changed", added, removed, landmark }];
}
