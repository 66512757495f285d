/** Languages whose files can use each other's symbols form a family. This maps a language's id to its family's id. */
const RELATIVES: Record<string, string> = {
	typescript: "javascript",
	tsx: "javascript",
	vue: "javascript",
	svelte: "javascript",
	notebook: "python",
	cpp: "c",
	kotlin: "java",
	scala: "java",
};

export function familyOfLanguage(id: string): string {
	return RELATIVES[id] ?? id;
}
