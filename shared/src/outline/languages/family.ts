/** Languages whose files can use each other's symbols are one family, named after the first. */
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
