/** One file from a known line on: `cat FILE`, `head FILE` or `sed -n 'A,Bp' FILE`. */
const PRINTS_ONE_FILE =
	/^(?:(cat)|head(?: -n)?(?: -?\d+)?|sed -n ["']?(\d+),[\d$]+p["']?) +("[^"\n]+"|'[^'\n]+'|[^\s;&|<>*-][^\s;&|<>*]*)$/;

/** The one file that a shell command prints, as the command spells it but without quotes around it. */
export function filePrintedBy(command: string): { path: string; firstLine: number; isWhole: boolean } | undefined {
	const [, cat, firstLine = 1, word] = PRINTS_ONE_FILE.exec(command.trim()) ?? [];
	const path = word?.replace(/^(["'])(.*)\1$/, "$2");
	return path === undefined ? undefined : { path, firstLine: Number(firstLine), isWhole: cat !== undefined };
}

/** The text as one word of a command that is printed for the user to run. */
export const shellWord = (text: string): string =>
	/^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
