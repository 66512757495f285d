/** The text as one word of a command that is printed for the user to run. */
export const shellWord = (text: string): string =>
	/^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
