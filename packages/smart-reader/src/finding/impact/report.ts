// Reports an impact: the lines of a page, the list for the event, and what was not covered.
import { plural } from "@pi-lean/core/text";
import { type Coverage, gapOf, type QuestionContext } from "../repository/question.ts";
import { gapsIn } from "../repository/repository.ts";
import type { Use } from "./find-uses.ts";
import { bySymbol } from "./impact-lines.ts";
import type { IndirectSearch } from "./indirect-uses.ts";
import { type Block, type FileImpact, indirectUsesIn, SECTIONS, TESTS } from "./sections.ts";
import type { UseSearch } from "./use-checker.ts";

/** One symbol in `impact_detected`, with its path as it is shown. */
export interface Affected {
	file: string;
	symbol?: string;
	line: number;
	depth: number;
}

export function linesOf(pages: Block[][], page: number, files: Map<string, FileImpact>): string[] {
	const countFiles = (blocks: Block[]) => new Set(blocks.map(({ path }) => path)).size;
	const lastPageOfDirect = 1 + pages.findLastIndex((blocks) => blocks.some(({ section }) => !section.isMinor));
	return SECTIONS.flatMap((section) => {
		const isOwn = (block: Block) => block.section === section;
		const blocks = pages[page - 1]?.filter(isOwn) ?? [];
		const body = [...new Set(blocks.map(({ path }) => path))].flatMap((path) => {
			const file = files.get(path);
			const stretches = blocks.filter((block) => block.path === path);
			const isOnPage = ({ line }: Use) =>
				stretches.some(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);
			const uses = file ? section.select(file).filter(isOnPage) : [];
			return file && uses.length > 0 ? section.show(file, uses) : [];
		});
		const all = countFiles(pages.flat().filter(isOwn));
		const here = countFiles(blocks);
		if (body.length > 0)
			return [`[${section.title}: ${here < all ? `${here} of ` : ""}${plural(all, "file")}]`, ...body];
		return section === TESTS && all === 0 && page === lastPageOfDirect ? [`[${section.title}: none found]`] : [];
	});
}

export function affectedIn(file: FileImpact, depth: number): Affected[] {
	const uses =
		depth === 1
			? file.direct.filter(({ kind, isOwn }) => !isOwn && (kind === "direct" || kind === "possible"))
			: indirectUsesIn(file);
	const inCode = uses.filter(({ isImport }) => !isImport);
	// A file that only imports or re-exports the symbol is affected too.
	return bySymbol(inCode.length > 0 ? inCode : uses).map(([{ within, line }]) => ({
		file: file.shown,
		symbol: within?.path.join(".") || undefined,
		line,
		depth,
	}));
}

export async function coverageOf(
	context: QuestionContext,
	direct: UseSearch,
	indirect: IndirectSearch,
): Promise<Coverage> {
	const { policy, budget } = context;
	const { dependents, targets, unlinked } = indirect;
	const unfinished = [
		...gapOf(direct.unsearched, "not searched yet"),
		...(await policy.gapOf([...direct.unchecked], "with the name not checked yet")),
		...(dependents > targets.length ? [`only ${targets.length} of ${dependents} direct dependents were followed`] : []),
		...gapOf(indirect.unsearched, "not searched for their dependents"),
		...(await policy.gapOf([...indirect.unchecked], "not checked for their dependents")),
	];
	const isListed = (path: string) =>
		[direct, indirect].some(({ uses }) => uses.get(path)?.some(({ kind }) => kind === "direct"));
	const gaps = [
		...unfinished,
		...(await policy.gapOf(
			[...unlinked].filter((path) => !isListed(path)),
			"with a dependent's name but no import that leads to it",
		)),
		...gapOf(direct.cut.size, "with too many uses to list them all"),
		...gapOf(direct.unparsed.size, "that did not parse, shown without symbols"),
		...gapsIn(context, ""),
	];
	return { gaps, isUnfinished: unfinished.length > 0 && !budget.hasNoDeadline };
}
