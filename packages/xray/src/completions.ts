import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { AutocompleteItem } from "@earendil-works/pi-tui";
import type { Project, Watch } from "@pi-lean/core/inventory";
import { completionsOf } from "@pi-lean/core/ui";

export const TARGET_KINDS = ["skill", "extension", "prompt", "package", "tool", "mcp"];
export const PROJECT_FLAG = "--project";

/** Completions get no context from pi. */
export interface Known {
	pi: ExtensionAPI;
	watch: Watch;
	place?: Project;
}

const TYPED = new RegExp(`^((?:(on|off) +(${PROJECT_FLAG} +)?(?:(\\w+) +)?)?)`);

export async function completeArguments(prefix: string, known: Known): Promise<AutocompleteItem[] | null> {
	const [, start = "", action, flag, kind] = TYPED.exec(prefix.trimStart()) ?? [];
	const { place } = known;
	const afterAction = flag ? TARGET_KINDS : [...TARGET_KINDS, PROJECT_FLAG];
	let words = (action ? afterAction : ["off", "on", "json", "project"]).map((word) => `${word} `);
	if (kind) {
		const { namesToOffer } = await import("./switches/find-targets.ts");
		words = place ? await namesToOffer(kind, action === "on", flag ? "project" : "user", { ...known, place }) : [];
	}
	return completionsOf(
		words.map((word) => ({ value: start + word, label: word.trim() })),
		prefix,
	);
}
