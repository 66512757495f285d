/** Quotes the text, if needed, as one word of a shell command that is printed for the user to run. */
export const shellWord = (text: string): string =>
	/^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
