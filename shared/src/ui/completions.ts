import type { AutocompleteItem } from "@earendil-works/pi-tui";

/**
 * The items that start with what is typed. Once one is typed in full there are none, because with the list open, Enter
 * would pick from it and not run the command.
 */
export function completionsOf(items: AutocompleteItem[], typed: string): AutocompleteItem[] | null {
	const matching = items.filter(({ value }) => value.startsWith(typed.trimStart()));
	const isComplete = !typed.trim() || matching.some(({ value }) => value === typed.trimStart());
	return matching.length > 0 && !isComplete ? matching : null;
}
