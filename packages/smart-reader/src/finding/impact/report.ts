// Reports an impact: the lines of a page, the list for the event, and what was not covered.
import { groupBy, plural } from "@pi-lean/core/text";
import { uniqBy } from "es-toolkit/array";
import { gapOf, type QuestionContext } from "../repository/question.ts";
import { gapsIn } from "../repository/repository.ts";
import type { Use } from "./find-uses.ts";
import type { IndirectSearch } from "./indirect-uses.ts";
import { type Block, type FileImpact, indirectUsesIn, SECTIONS, TESTS } from "./sections.ts";
import type { UseSearch } from "./use-checker.ts";

export function linesOf(pages: Block[][], page: number): string[] {
	const lastPageOfDirect = 1 + pages.findLastIndex((blocks) => blocks.some(({ section }) => !section.isMinor));
	return SECTIONS.flatMap((section) => {
		const inSection = (blocks: Block[]) => blocks.filter((block) => block.section === section);
		const fileCount = new Set(inSection(pages.flat()).map(({ file }) => file)).size;
		const here = groupBy(inSection(pages[page - 1] ?? []), ({ file }) => file);
		if (section === TESTS && fileCount === 0 && page === lastPageOfDirect) return `[${section.title}: none found]`;
		if (here.size === 0) return [];
		const usesIn = (blocks: Block[]) => blocks.flatMap(({ uses }) => uses);
		const title = `[${section.title}: ${here.size < fileCount ? `${here.size} of ` : ""}${plural(fileCount, "file")}]`;
		return [title, ...[...here].flatMap(([file, blocks]) => section.show(file, usesIn(blocks)))];
	});
}

/** A file's symbols for `impact_detected`. At depth 1 they use the target, and at depth 2 a symbol of depth 1. */
export function affectedIn(file: FileImpact, depth: number) {
	const mayUseTarget = ({ kind, isInTarget }: Use) => !isInTarget && (kind === "direct" || kind === "possible");
	const uses = depth === 1 ? file.ofTarget.filter(mayUseTarget) : indirectUsesIn(file);
	const inCode = uses.filter(({ isImport }) => !isImport);
	// A file that only imports or re-exports the symbol is affected too.
	return uniqBy(inCode.length > 0 ? inCode : uses, ({ within }) => within?.from).map(({ within, line }) => ({
		file: file.shownPath,
		symbol: within?.path.join(".") || undefined,
		line,
		depth,
	}));
}

export async function coverageOf(context: QuestionContext, direct: UseSearch, indirect: IndirectSearch) {
	const { repository, policy, budget, shownPath } = context;
	const { dependentCount, unlinked } = indirect;
	const followed = indirect.targets.length;
	const unfinished = [
		...gapOf(direct.unsearched, "not searched yet"),
		...(await policy.gapOf([...direct.unchecked], "with the name not checked yet")),
		...(dependentCount > followed ? [`only ${followed} of ${dependentCount} direct dependents were followed`] : []),
		...gapOf(indirect.unsearched, "not searched for their dependents"),
		...(await policy.gapOf([...indirect.unchecked], "not checked for their dependents")),
	];
	const isListed = (path: string) =>
		[direct, indirect].some(({ uses }) => uses.get(path)?.some(({ kind }) => kind === "direct"));
	const unlisted = [...unlinked].filter((path) => !isListed(path));
	const gaps = [
		...unfinished,
		...(await policy.gapOf(unlisted, "with a dependent's name but no import that leads to it")),
		...gapOf(direct.cut.size, "with too many uses to list them all"),
		...gapOf(direct.unparsed.size, "that did not parse, shown without symbols"),
		...gapsIn(repository, "", shownPath),
	];
	return { gaps, isUnfinished: unfinished.length > 0 && !budget.hasNoDeadline };
}
