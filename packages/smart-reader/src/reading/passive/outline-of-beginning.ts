// The outline of a file of which `read` delivered only the beginning.
import { type Entry, type Language, type Outline, outlineSource } from "@pi-lean/core/outline";
import { countLines, cutText } from "@pi-lean/core/text";

const MAX_LABEL_CHARS = 120;

/** The entries that start in these lines. An entry that runs past them is labelled by one of its lines alone. */
function entriesWithin(lines: readonly string[], entries: readonly Entry[]): Entry[] {
	return entries
		.filter(({ startLine }) => startLine <= lines.length)
		.map((entry) => {
			if (entry.endLine <= lines.length) return entry;
			const delivered = lines.slice(entry.startLine - 1);
			// An entry's first line may be a decorator, so the line with the entry's name is preferred.
			const head = delivered.find((line) => line.includes(entry.path.at(-1) ?? "")) ?? delivered[0] ?? "";
			const label = cutText(head.trim().replace(/\s*[{:]$/, ""), MAX_LABEL_CHARS);
			const members = entriesWithin(lines, entry.members);
			return { ...entry, path: [], aliases: [], signature: label, brief: label, inline: false, members };
		});
}

/**
 * A text that stops inside a class does not parse, so the parser also gets `maskedRest`: the rest of the file, in which
 * each word that `text` lacks is replaced by x's. Its brackets and indentation show where the open blocks end.
 */
export async function outlineOfBeginning(
	{ text, maskedRest }: { text: string; maskedRest: string },
	language: Language,
	signal?: AbortSignal,
): Promise<Outline> {
	const { entries, doubt } = await outlineSource(text + maskedRest, language, signal);
	const lines = countLines(text);
	return { text, lines, doubt, entries: entriesWithin(text.split("\n", lines), entries) };
}
