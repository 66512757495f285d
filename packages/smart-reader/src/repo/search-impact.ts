// Finds what depends on a definition. It searches the disk, and keeps only what `read` allows.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import { displayPath, LoadError, loadFile, type Reader } from "@pi-lean/core/files";
import { expandGlob, MAX_MATCHES } from "@pi-lean/core/files/glob";
import { LANGUAGES, languageOfFile, OutlineError, sourceOf, wordPattern } from "@pi-lean/core/outline";
import { decodeText, formatCount, plural } from "@pi-lean/core/text";
import { type AffectedFile, findDependentsIn } from "./find-dependents.ts";
import { aliasesOf, type Definition, isDefaultExport, isTest, LINKS, moduleName, nameOf } from "./judge-link.ts";

const MAX_FILE_BYTES = 1024 * 1024;
/** No file is started after this, and those in hand get a little longer. That leaves time to answer in three seconds. */
const [SEARCH_MS, FINISHING_MS] = [2200, 500];
/** With a few in hand, the worker parses one while this thread asks `read` about another. */
const FILES_AT_ONCE = 3;
/** How many of the direct dependents have their own dependents looked for. */
const MAX_FOLLOWED = 30;
const YIELD_MS = 20;
/** Languages whose files can use each other's symbols, and so are searched together. */
const LANGUAGE_FAMILIES = [
	["typescript", "tsx", "javascript"],
	["c", "cpp"],
	["java", "kotlin"],
];

export interface Impact {
	/** The direct dependents, and then theirs. */
	levels: AffectedFile[][];
	/** What the search could not cover. */
	gaps: string[];
}

function extensionsOfFamily(id: string): string[] {
	const family = LANGUAGE_FAMILIES.find((ids) => ids.includes(id)) ?? [id];
	return LANGUAGES.filter((language) => family.includes(language.id)).flatMap(({ extensions }) => extensions);
}

export async function searchImpact(
	definitions: Definition[],
	languageId: string,
	reader: Reader,
	signal?: AbortSignal,
): Promise<Impact> {
	const started = performance.now();
	const counts = { unread: 0, late: 0, unparsed: 0, refused: 0 };
	const outOfTime = AbortSignal.timeout(SEARCH_MS + FINISHING_MS);
	const stopsParsing = AbortSignal.any(signal ? [signal, outOfTime] : [outOfTime]);
	let lastYield = started;
	/** Lets Esc and the screen have their turn. */
	async function yieldToEventLoop(): Promise<void> {
		if (performance.now() - lastYield < YIELD_MS) return;
		await nextTick();
		lastYield = performance.now();
		signal?.throwIfAborted();
	}

	const definingFile = definitions[0]?.file ?? "";
	const extensions = extensionsOfFamily(languageId);
	const listed = await expandGlob(
		join(reader.cwd, `**/*@(${extensions.join("|").replaceAll("+", "[+]")})`),
		reader.cwd,
		signal,
	);
	const texts = new Map<string, string>();
	for (const file of new Set([definingFile, ...(listed?.files ?? [])])) {
		await yieldToEventLoop();
		try {
			const stats = statSync(file);
			if (!stats.isFile() || stats.size > MAX_FILE_BYTES) counts.unread++;
			else texts.set(file, decodeText(readFileSync(file)));
		} catch {
			counts.unread++;
		}
	}

	async function dependentsIn(
		file: string,
		text: string,
		wanted: Definition[],
		isDirect: boolean,
	): Promise<AffectedFile | undefined> {
		const known = languageOfFile(file, text);
		const affected = known && (await findDependentsIn(file, text, known, wanted, stopsParsing));
		// Two steps away, a shared name alone is more likely chance than not.
		const dependents = affected?.dependents.filter(({ link }) => isDirect || link !== "same name only") ?? [];
		return affected && dependents.length > 0 ? { ...affected, dependents } : undefined;
	}

	/** The disk says whether the file is affected, but what is reported comes from the text that `read` allows. */
	async function checkFile(
		file: string,
		text: string,
		wanted: Definition[],
		isDirect: boolean,
	): Promise<AffectedFile | undefined> {
		try {
			const onDisk = await dependentsIn(file, text, wanted, isDirect);
			const allowed = onDisk && (await loadFile(displayPath(file, reader.cwd), reader)).text;
			return allowed === undefined || allowed === text ? onDisk : await dependentsIn(file, allowed, wanted, isDirect);
		} catch (error) {
			if (error instanceof LoadError) counts.refused++;
			else if (error instanceof OutlineError) counts.unparsed++;
			else if (outOfTime.aborted && error === outOfTime.reason) counts.late++;
			else throw error;
			return undefined;
		}
	}

	/**
	 * The files that use any of `sought`, the surest first. A search for the words picks the few that are worth parsing.
	 */
	async function searchLevel(sought: Definition[], isDirect: boolean): Promise<AffectedFile[]> {
		if (sought.length === 0) return [];
		const wanted = sought.map((each) => ({ ...each, isDefault: isDefaultExport(each, texts.get(each.file) ?? "") }));
		const words = wanted.flatMap((each) => [nameOf(each), ...(each.isDefault ? [moduleName(each.file)] : [])]);
		const names = wordPattern(words.filter((word) => word !== "default"));
		const modules = wordPattern(wanted.map(({ file }) => moduleName(file)));
		const matching: { file: string; text: string; isLikely: boolean }[] = [];
		for (const [file, text] of texts) {
			await yieldToEventLoop();
			if (text.search(names) === -1) continue;
			matching.push({ file, text, isLikely: wanted.some((each) => each.file === file) || text.search(modules) !== -1 });
		}
		// The likeliest come first, in case the time runs out.
		matching.sort((a, b) => Number(b.isLikely) - Number(a.isLikely));
		const results: (AffectedFile | undefined)[] = [];
		// The loops share one iterator, so each file goes to whichever is free.
		const waiting = matching.entries();
		async function checkWaitingFiles(): Promise<void> {
			for (const [place, { file, text }] of waiting) {
				await yieldToEventLoop();
				if (performance.now() - started > SEARCH_MS) counts.late++;
				else results[place] = await checkFile(file, text, wanted, isDirect);
			}
		}
		await Promise.all(Array.from({ length: FILES_AT_ONCE }, checkWaitingFiles));
		const found = results.filter((affected) => affected !== undefined);
		const rank = ({ link, file }: AffectedFile) =>
			2 * LINKS.indexOf(link) + Number(isTest(displayPath(file, reader.cwd)));
		return found.sort((a, b) => rank(a) - rank(b) || b.dependents.length - a.dependents.length);
	}

	const direct = await searchLevel(definitions, true);
	const next = direct
		.filter(({ file }) => !isTest(displayPath(file, reader.cwd)))
		.flatMap(({ file, outline, dependents }) =>
			dependents.flatMap(({ entry, link, uses }) => {
				if (entry?.kind === "block" && entry.signature.startsWith("export "))
					return [...uses]
						.flatMap((name) => aliasesOf(name, sourceOf(outline, entry)))
						.map((alias) => ({ file, path: [alias] }));
				// A constructor is called by its class's name.
				const path = entry?.path.filter((name) => !/^(constructor|__init__)$/.test(name)) ?? [];
				return path.length > 0 && link !== "same name only" ? { file, path } : [];
			}),
		);
	const listedLines = new Map(
		direct.map(({ file, dependents }) => [file, new Set(dependents.map(({ entry }) => entry?.startLine))]),
	);
	const isListed = (file: string, line?: number) => listedLines.get(file)?.has(line);
	const isDefinition = (file: string, path: string[] = []) =>
		definitions.some((each) => each.file === file && each.path.join() === path.join());
	const indirect = (await searchLevel(next.slice(0, MAX_FOLLOWED), false)).flatMap((affected) => {
		const { file } = affected;
		const dependents = affected.dependents.filter(
			({ entry }) => !isListed(file, entry?.startLine) && !isDefinition(file, entry?.path),
		);
		return dependents.length > 0 ? { ...affected, dependents } : [];
	});
	const gaps = [
		(listed?.stoppedEarly || (listed?.matched ?? 0) > MAX_MATCHES) &&
			`only the first ${formatCount(texts.size)} files were searched`,
		counts.late > 0 && `time ran out before ${plural(counts.late, "file")} with the name could be checked`,
		next.length > MAX_FOLLOWED && `only the first ${MAX_FOLLOWED} of ${next.length} direct dependents were followed`,
		counts.unread > 0 && `${plural(counts.unread, "file")} over 1 MB or unreadable`,
		counts.unparsed > 0 && `${plural(counts.unparsed, "file")} too slow to parse`,
		counts.refused > 0 && `${plural(counts.refused, "file")} that read does not allow`,
	];
	return { levels: [direct, indirect], gaps: gaps.filter((gap) => typeof gap === "string") };
}
