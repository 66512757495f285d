import type { AutocompleteItem } from "@earendil-works/pi-tui";

/**
 * The items that start with the typed text. Returns null once an item is typed in full, because while the list is open,
 * Enter picks an item and does not run the command.
 */
export function completionsOf(items: AutocompleteItem[], typed: string): AutocompleteItem[] | null {
	const matching = items.filter(({ value }) => value.startsWith(typed.trimStart()));
	const isComplete = !typed.trim() || matching.some(({ value }) => value.trimEnd() === typed.trimStart());
	return matching.length > 0 && !isComplete ? matching : null;
}
