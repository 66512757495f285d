import type { AutocompleteItem } from "@earendil-works/pi-tui";
import type { Place } from "@pi-lean/core/inventory";

/** It also tells this extension's command from a namesake. */
export const DESCRIPTION = "See what fills the context, and turn things off: off | on KIND NAME, json FILE";

export const TARGET_KINDS = ["skill", "extension", "prompt", "package"];

/** Completions get no context from pi. */
export interface Known {
	place?: Place;
}

export async function completeArguments(prefix: string, { place }: Known): Promise<AutocompleteItem[] | null> {
	// With a list open, Enter would pick from it and not open the view.
	if (!prefix.trim()) return null;
	const [, start = "", action, kind, typed = ""] =
		/^((?:(on|off) +(?:(\w+) +)?)?)(.*)$/s.exec(prefix.trimStart()) ?? [];
	let words = (action ? TARGET_KINDS : ["off", "on", "json"]).map((word) => `${word} `);
	if (kind) words = place ? await (await import("./targets.ts")).namesToOffer(kind, action === "on", place) : [];
	const items = words
		.filter((word) => word.startsWith(typed))
		.map((word) => ({ value: start + word, label: word.trim() }));
	return items.length > 0 && !words.includes(typed) ? items : null;
}
