// The sections of an impact, and how they are divided into pages.
import { chunk } from "es-toolkit/array";
import { isTest } from "../facts/file-kinds.ts";
import type { Use } from "./find-uses.ts";
import { codeLines, dependentLines, lineList } from "./impact-lines.ts";

const PAGE_CHARS = 16_000;
const USES_IN_A_BLOCK = 40;
/** How much of each minor section is shown with the direct uses. The rest is on later pages. */
const FIRST_CHARS_OF_MINOR_SECTION = 1500;

/** One file's uses of the target, and of its dependents, which are the symbols that use the target. */
export interface FileImpact {
	/** `path` starts at the repository's root, and `shownPath` is the path that the answer prints. */
	path: string;
	shownPath: string;
	ofTarget: Use[];
	ofDependents: Use[];
	/** How doubtful uses (kind `possible`) are shown: as code under its symbol, as code alone, or as line numbers. */
	doubtfulDetail: "full" | "lines" | "numbers";
}

interface Section {
	title: string;
	/** Which of a file's uses belong here. */
	select(file: FileImpact): Use[];
	show(file: FileImpact, uses: Use[]): string[];
	isMinor?: boolean;
}

/** A file's uses in one section, or a stretch of them if they are many. */
export interface Block {
	section: Section;
	file: FileImpact;
	uses: Use[];
	chars: number;
}

// As a use's `kind`, "direct" means that the name surely refers to the symbol.
const isSureOutsideUse = ({ kind, isInTarget }: Use): boolean => kind === "direct" && !isInTarget;

/** Rust keeps its unit tests in a module of the file itself. */
const isInTest = ({ path }: FileImpact, { within }: Use): boolean => isTest(path) || within?.path[0] === "tests";

/** The uses of a direct dependent, by symbols that are not direct dependents themselves. */
export function indirectUsesIn({ ofTarget, ofDependents }: FileImpact): Use[] {
	const listed = new Set(ofTarget.flatMap(({ kind, within }) => (kind === "direct" && within ? within.from : [])));
	return ofDependents.filter((use) => isSureOutsideUse(use) && !use.isImport && !listed.has(use.within?.from ?? -1));
}

const doubtfulIn = (asLineNumbers: boolean) => (file: FileImpact) =>
	(file.doubtfulDetail === "numbers") === asLineNumbers ? ofKind("possible")(file) : [];
const ofKind = (wanted: Use["kind"]) => (file: FileImpact) => file.ofTarget.filter(({ kind }) => kind === wanted);
const withCode = ({ shownPath }: FileImpact, uses: Use[]) => [shownPath, ...codeLines(uses)];
const asAddress = ({ shownPath }: FileImpact, uses: Use[]) => [`${shownPath}:${lineList(uses)}`];

const asDoubtful = (file: FileImpact, uses: Use[]) =>
	withCode(file, file.doubtfulDetail === "full" ? uses : uses.map((use) => ({ ...use, within: undefined })));

export const TESTS: Section = {
	title: "tests reached",
	select: (file) =>
		[...file.ofTarget, ...file.ofDependents].filter((use) => isSureOutsideUse(use) && isInTest(file, use)).slice(0, 1),
	show: ({ shownPath }) => [shownPath],
	isMinor: true,
};

export const SECTIONS: Section[] = [
	{ title: "direct", select: ofKind("direct"), show: withCode },
	{ title: "same name only", select: doubtfulIn(false), show: asDoubtful },
	{ title: "same name only", select: doubtfulIn(true), show: asAddress, isMinor: true },
	{ title: "another symbol of this name", select: ofKind("other"), show: asAddress, isMinor: true },
	{ title: "in comments and text", select: ofKind("text"), show: asAddress, isMinor: true },
	{
		title: "their dependents",
		select: (file) => indirectUsesIn(file).filter((use) => !isInTest(file, use)),
		show: ({ shownPath }, uses) => [shownPath, ...dependentLines(uses)],
		isMinor: true,
	},
	TESTS,
];

const blocksOf = (section: Section, file: FileImpact): Block[] =>
	chunk(section.select(file), USES_IN_A_BLOCK).map((uses) => {
		const chars = section.show(file, uses).join("\n").length + 1;
		return { section, file, uses, chars };
	});

function splitAtChars(blocks: Block[], chars: number): Block[][] {
	const pages: Block[][] = [[]];
	let room = chars;
	for (const block of blocks) {
		const isPageEmpty = room === chars;
		if (block.chars > room && !isPageEmpty) {
			pages.push([]);
			room = chars;
		}
		pages.at(-1)?.push(block);
		room -= block.chars;
	}
	return pages;
}

/** The last page of the direct uses also has the start of each minor section, so that it ends with the tests. */
export function pagesOf(files: readonly FileImpact[]): Block[][] {
	const blocksIn = (section: Section) => files.flatMap((file) => blocksOf(section, file));
	const pages = splitAtChars(SECTIONS.filter(({ isMinor }) => !isMinor).flatMap(blocksIn), PAGE_CHARS);
	const minor = SECTIONS.filter(({ isMinor }) => isMinor).map((section) =>
		splitAtChars(blocksIn(section), FIRST_CHARS_OF_MINOR_SECTION),
	);
	pages.at(-1)?.push(...minor.flatMap(([first = []]) => first));
	const rest = minor.flatMap((stretches) => stretches.slice(1).flat());
	return rest.length > 0 ? [...pages, ...splitAtChars(rest, PAGE_CHARS)] : pages;
}
