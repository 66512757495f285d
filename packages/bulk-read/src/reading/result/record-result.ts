// What the session stores about a call: the views of files, the summary for the TUI, and the saved lists of paths.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { noteWindow } from "@pi-lean/core/cost/model";
import { savings } from "@pi-lean/core/events";
import { fileHistoryOf, identifyFile, showedFile, viewOf } from "@pi-lean/core/files";
import { type Call, conversationOf, recordViews, type ViewWithOrigin } from "@pi-lean/core/session";
import { type LineRange, mergeRanges, sum } from "@pi-lean/core/text";
import { LRUCache } from "lru-cache";
import type { ComposedResult } from "../budget/compose-result.ts";
import { countFiles } from "../budget/follow-ups.ts";
import type { Section } from "../sections/section.ts";
import type { SavedLists } from "../targets/saved-lists.ts";
import type { Target } from "../targets/target.ts";
import { type BulkReadDetails, bulkReadDetailsIn } from "./details.ts";

const SOURCE = { package: "pi-bulk-read", action: "outline" };

/** pi does not store the results of a codemode script's calls, so recent lists are also kept in memory, by their id. */
const recentLists = new LRUCache<string, Target[]>({ maxSize: 100_000, sizeCalculation: (list) => list.length + 1 });

export function savedLists(ctx: ExtensionContext): SavedLists {
	function findInSession(id: string): Target[] | undefined {
		const listIn = ({ tool, result }: Call) =>
			tool === "bulk_read" ? bulkReadDetailsIn(result?.message.details)?.lists[id] : undefined;
		const call = conversationOf(ctx.sessionManager).answered.findLast(listIn);
		return call && listIn(call);
	}
	return { find: (id) => recentLists.get(id) ?? findInSession(id), used: new Map() };
}

/** Removes single `lines`, given in ascending order, from `ranges`. */
const withoutLines = (ranges: LineRange[], lines: number[]): LineRange[] =>
	ranges.flatMap(([first, last]) => {
		const inside = lines.filter((line) => first <= line && line <= last);
		const pieces = [first - 1, ...inside].map(
			(before, index): LineRange => [before + 1, (inside[index] ?? last + 1) - 1],
		);
		return pieces.filter(([from, to]) => from <= to);
	});

/** A view is the stored note of what a result showed of a file. Each file has one, however many sections show it. */
function viewsOf(sections: Section[], cwd: string): Promise<ViewWithOrigin[]> {
	const shownParts = sections.flatMap(({ view, text }) => (view ? { ...view, text } : []));
	const views = [...Map.groupBy(shownParts, ({ file }) => file)].map(async ([file, parts]): Promise<ViewWithOrigin> => {
		const shown = parts.some((part) => part.shown === "outline") ? "outline" : "text";
		const ranges = withoutLines(mergeRanges(parts.flatMap((part) => part.ranges)), file.longLines);
		const sent = { text: parts.map(({ text }) => text).join("\n"), ranges };
		const view = viewOf(await identifyFile(file.path, cwd), file.text, shown, sent, file.whole);
		// Without bulk_read, the model would likely have read an outlined file whole. Text costs the same either way.
		return { ...view, source: SOURCE, replaces: shown === "outline" ? "likely read" : "nothing" };
	});
	return Promise.all(views);
}

async function announceSavings(outlines: ViewWithOrigin[], pi: ExtensionAPI, ctx: ExtensionContext): Promise<void> {
	noteWindow(pi, ctx);
	// An outline saves a full read only if no earlier result showed any of its file. Otherwise it is only a cost.
	const { byFile } = await fileHistoryOf(conversationOf(ctx.sessionManager), ctx.cwd);
	const firstViews = outlines.filter(({ path }) => !byFile.get(path)?.some(showedFile));
	const tokensBefore = sum(firstViews.map((view) => view.tokensBefore));
	const tokensAfter = sum(outlines.map((view) => view.tokensAfter));
	savings.emit(pi.events, { ...SOURCE, tokensBefore, tokensAfter, ...(firstViews.length === 0 && { isRepeat: true }) });
}

/** Returns the `details` of the result. */
export async function recordResult(result: ComposedResult, pi: ExtensionAPI, ctx: ExtensionContext) {
	const { sections, notShown, lists } = result;
	for (const [id, list] of lists) recentLists.set(id, list);
	const views = await viewsOf(sections, ctx.cwd);
	const outlines = views.filter(({ shown }) => shown === "outline");
	if (outlines.length > 0) await announceSavings(outlines, pi, ctx);
	const bulkRead: BulkReadDetails = {
		version: 1,
		shown: sections.map(({ path, how, view }) => ({ path, how, ...(!view && { failed: true }) })),
		notShown: countFiles(notShown),
		lists: Object.fromEntries(lists),
	};
	return { ...recordViews(views), bulkRead };
}
