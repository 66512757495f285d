// Finds the lines of a file that appear in none of the texts that the model can see.

/** A text that may hold a stretch of the file: a tool's result, or something that the model or the user wrote. */
export interface Excerpt {
	text: string;
	/** The line of the file at which the text starts, if the call says so. */
	firstLine?: number;
}

interface Line {
	/** Without the white space around it. */
	text: string;
	number?: number;
}

/** As bulk_read, `cat -n`, `nl` and `grep -n` print a line. */
const NUMBERED = /^(\d+)(?:[|\t:-](.*))?$/s;

/**
 * The numbers of the lines that no excerpt shows. Blank lines do not count.
 *
 * A line such as `}` occurs in every file, so a match alone proves nothing. An excerpt must first be anchored in the
 * file: by a line number, by a line that occurs only once, or by the file's first line. The lines before and after the
 * anchor then count as seen, for as long as the excerpt and the file agree.
 */
export function findUnseenLines(text: string, excerpts: readonly Excerpt[]): number[] {
	const fileLines = text
		.split("\n")
		.flatMap((line, index) => (line.trim() ? { text: line.trim(), number: index + 1 } : []));
	const indexByNumber = new Map<number | undefined, number>(fileLines.map(({ number }, index) => [number, index]));
	const indexesByText = Map.groupBy(fileLines.keys(), (index) => fileLines[index]?.text);
	const isSeen = fileLines.map(() => false);

	function linesOf({ text: excerpt, firstLine }: Excerpt): Line[] {
		return excerpt.split("\n").flatMap((raw, index): Line | [] => {
			const line = raw.trim();
			// A line that the file has as it stands is not numbered, even if it starts with digits.
			const [, number, rest = ""] = indexesByText.has(line) ? [] : (NUMBERED.exec(line) ?? []);
			if (number === undefined) return line ? { text: line, number: firstLine && firstLine + index } : [];
			return rest.trim() ? { text: rest.trim(), number: Number(number) } : [];
		});
	}

	function anchorOf({ text: line, number }: Line): number | undefined {
		const numbered = indexByNumber.get(number);
		const indexes = indexesByText.get(line) ?? [];
		if (numbered !== undefined && fileLines[numbered]?.text === line) return numbered;
		const isFirstLineOfFile = indexes[0] === 0;
		return indexes.length === 1 || isFirstLineOfFile ? indexes[0] : undefined;
	}

	for (const lines of excerpts.map(linesOf)) {
		/** The excerpt's lines before this index have been matched to the file, or cannot be. */
		let placed = 0;
		for (const [index, line] of lines.entries()) {
			const anchor = index < placed ? undefined : anchorOf(line);
			if (anchor === undefined) continue;
			const shift = anchor - index;
			const agrees = (at: number) => at < lines.length && lines[at]?.text === fileLines[at + shift]?.text;
			for (let at = index - 1; at >= placed && agrees(at); at--) isSeen[at + shift] = true;
			for (placed = index; agrees(placed); placed++) isSeen[placed + shift] = true;
		}
	}
	return fileLines.filter((_, index) => !isSeen[index]).map(({ number }) => number);
}
