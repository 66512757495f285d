import type { Host, Project } from "@pi-lean/core/inventory";
import { completionsOf } from "@pi-lean/core/ui";

export const ACTIONS = ["on", "off", "defer"] as const;
export const TARGET_KINDS = ["skill", "extension", "prompt", "package", "tool", "mcp"];
export const PROJECT_FLAG = "--project";

/** pi passes no context to a completion function, so the extension keeps what completions need here. */
export interface CompletionContext extends Pick<Host, "pi" | "watch"> {
	project?: Project;
}

const FIRST_WORDS = ["off", "on", "defer", "trim", "cache", "json", "project"];
const TRIM_ARGUMENTS = ["undo", "--yes"];

/** The words already typed in full, such as `trim ` or `off --project skill `. Groups: all, action, flag, kind. */
const FINISHED_WORDS = new RegExp(`^((?:(on|off|defer) +(${PROJECT_FLAG} +)?(?:(\\w+) +)?|trim +)?)`);

async function wordsAfter(prefix: string, context: CompletionContext): Promise<{ start: string; words: string[] }> {
	const [, start = "", typedAction, flag, kind] = FINISHED_WORDS.exec(prefix.trimStart()) ?? [];
	const action = ACTIONS.find((each) => each === typedAction);
	const isAfterTrim = start.startsWith("trim");
	if (!action) return { start, words: isAfterTrim ? TRIM_ARGUMENTS : FIRST_WORDS.map((word) => `${word} `) };
	const kinds = TARGET_KINDS.filter((each) => action !== "defer" || each !== "prompt");
	if (!kind) return { start, words: (flag ? kinds : [...kinds, PROJECT_FLAG]).map((word) => `${word} `) };
	const { project } = context;
	if (!project) return { start, words: [] };
	const { namesToOffer } = await import("./switches/plan-switch.ts");
	return { start, words: await namesToOffer(kind, action, flag ? "project" : "user", { ...context, project }) };
}

export async function completeArguments(prefix: string, context: CompletionContext) {
	const { start, words } = await wordsAfter(prefix, context);
	const items = words.map((word) => ({ value: start + word, label: word.trim() }));
	return completionsOf(items, prefix);
}
