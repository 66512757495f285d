import type { AutocompleteItem } from "@earendil-works/pi-tui";
import type { Place } from "@pi-lean/core/inventory";
import { completionsOf } from "@pi-lean/core/ui";

export const TARGET_KINDS = ["skill", "extension", "prompt", "package"];

/** Completions get no context from pi. */
export interface Known {
	place?: Place;
}

export async function completeArguments(prefix: string, { place }: Known): Promise<AutocompleteItem[] | null> {
	const [, start = "", action, kind] = /^((?:(on|off) +(?:(\w+) +)?)?)/.exec(prefix.trimStart()) ?? [];
	let words = (action ? TARGET_KINDS : ["off", "on", "json"]).map((word) => `${word} `);
	if (kind)
		words = place ? await (await import("./switches/find-targets.ts")).namesToOffer(kind, action === "on", place) : [];
	return completionsOf(
		words.map((word) => ({ value: start + word, label: word.trim() })),
		prefix,
	);
}
