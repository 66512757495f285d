// From the text of one file to all that the index knows about it.

import type { Import } from "@pi-lean/core/outline";
import {
	familyOfLanguage,
	type Language,
	type Literal,
	languageOfFile,
	literalsIn,
	OutlineError,
	outlineOnce,
	readImports,
} from "@pi-lean/core/outline";
import { countLines } from "@pi-lean/core/text";
import { type Definition, definitionsOf } from "./definitions.ts";
import { familyOfPath, isGenerated } from "./file-kinds.ts";
import { shellDefinitions } from "./shell-definitions.ts";

/** What a scan tells of a file, with no parser. */
export interface Scanned {
	path: string;
	text: string;
	language?: Language;
	/** Absent for a file that is not code. */
	family?: string;
	/** The comments and strings, which are found on first use. */
	literals(): Literal[];
}

export interface Facts {
	lines: number;
	isGenerated: boolean;
	imports: Import[];
	definitions: Definition[];
	/** Why the file has no outline, though its language has a grammar. Its definitions are then missing. */
	failure?: string;
}

export type Source = Scanned & Facts;

export function scanText(path: string, text: string): Scanned {
	const language = languageOfFile(path, text);
	const family = language ? familyOfLanguage(language.id) : familyOfPath(path);
	let found: Literal[] | undefined;
	function literals(): Literal[] {
		// A component's markup counts as code, since its quotes hold expressions.
		const scripts = (!found && language?.blockOpening && language.preprocess?.(text)) || text;
		found ??= language ? literalsIn(scripts, language) : [];
		return found;
	}
	return { path, text, language, family, literals };
}

export const importsIn = ({ text, family = "", literals }: Scanned): Import[] => readImports(text, family, literals());

async function parse(
	{ text, language, literals }: Scanned,
	signal?: AbortSignal,
): Promise<Pick<Facts, "definitions" | "failure">> {
	if (language?.id === "bash") return { definitions: shellDefinitions(text, literals()) };
	try {
		return { definitions: language ? definitionsOf(await outlineOnce(text, language, signal)) : [] };
	} catch (error) {
		if (error instanceof OutlineError) return { definitions: [], failure: error.message };
		throw error;
	}
}

export async function readFacts(scanned: Scanned, signal?: AbortSignal): Promise<Facts> {
	const parsed = await parse(scanned, signal);
	const lines = countLines(scanned.text);
	return { lines, isGenerated: isGenerated(scanned.path, scanned.text, lines), imports: importsIn(scanned), ...parsed };
}
