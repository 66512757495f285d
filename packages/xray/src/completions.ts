import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { AutocompleteItem } from "@earendil-works/pi-tui";
import type { Project, Watch } from "@pi-lean/core/inventory";
import { completionsOf } from "@pi-lean/core/ui";

export const TARGET_KINDS = ["skill", "extension", "prompt", "package", "tool", "mcp"];
export const PROJECT_FLAG = "--project";

/** pi passes no context to a completion function, so the extension keeps what completions need here. */
export interface CompletionContext {
	pi: ExtensionAPI;
	watch: Watch;
	project?: Project;
}

/** The words before the one that is being completed: the action, the flag and the kind of target. */
const FINISHED_WORDS = new RegExp(`^((?:(on|off) +(${PROJECT_FLAG} +)?(?:(\\w+) +)?)?)`);

export async function completeArguments(
	prefix: string,
	completionContext: CompletionContext,
): Promise<AutocompleteItem[] | null> {
	const [, start = "", action, flag, kind] = FINISHED_WORDS.exec(prefix.trimStart()) ?? [];
	const { project } = completionContext;
	const afterAction = flag ? TARGET_KINDS : [...TARGET_KINDS, PROJECT_FLAG];
	let words = (action ? afterAction : ["off", "on", "json", "project"]).map((word) => `${word} `);
	if (kind) {
		const { namesToOffer } = await import("./switches/find-targets.ts");
		words = project
			? await namesToOffer(kind, action === "on", flag ? "project" : "user", { ...completionContext, project })
			: [];
	}
	return completionsOf(
		words.map((word) => ({ value: start + word, label: word.trim() })),
		prefix,
	);
}
