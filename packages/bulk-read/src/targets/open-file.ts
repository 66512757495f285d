import { setImmediate as nextTick } from "node:timers/promises";
import { type LoadedFile, loadFile, type Reader } from "@pi-lean/core/files";
import { languageOfFile, loadLanguage, type Outline, outlineCode } from "@pi-lean/core/outline";
import { formatOfFile, outlineDocument } from "@pi-lean/core/outline/documents";
import { countLines, messageOf } from "@pi-lean/core/text";

/** A file's outline, or why it has none. A file that simply has no structure gives neither. */
export interface Structure {
	outline?: Outline;
	cause?: string;
}

export interface OpenFile extends LoadedFile {
	path: string;
	lines: string[];
	/** Set by `findStructure`. Parsing is the costly part, and many files never need it. */
	structure?: Structure;
}

export function fileOf(path: string, loaded: LoadedFile): OpenFile {
	return { ...loaded, path, lines: loaded.text.split("\n", countLines(loaded.text)) };
}

export const openFile = async (path: string, reader: Reader): Promise<OpenFile> =>
	fileOf(path, await loadFile(path, reader));

async function structureOf({ path, text }: OpenFile): Promise<Structure> {
	const [language, format] = [languageOfFile(path, text), formatOfFile(path)];
	try {
		if (language) return { outline: outlineCode(text, await loadLanguage(language)) };
		return format ? { outline: await outlineDocument(text, format) } : {};
	} catch (error) {
		return { cause: messageOf(error) };
	}
}

export async function findStructure(file: OpenFile, signal?: AbortSignal): Promise<Structure> {
	if (file.structure) return file.structure;
	// Parsing is synchronous, so Esc and the screen get their turn between files.
	await nextTick();
	signal?.throwIfAborted();
	file.structure = await structureOf(file);
	return file.structure;
}
