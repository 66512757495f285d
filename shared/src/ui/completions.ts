import type { AutocompleteItem } from "@earendil-works/pi-tui";

/** Those that start with what is typed. None once one is typed in full, or Enter would pick it and not run the command. */
export function completionsOf(items: AutocompleteItem[], typed: string): AutocompleteItem[] | null {
	const matching = items.filter(({ value }) => value.startsWith(typed.trimStart()));
	const isComplete = !typed.trim() || matching.some(({ value }) => value === typed.trimStart());
	return matching.length > 0 && !isComplete ? matching : null;
}
