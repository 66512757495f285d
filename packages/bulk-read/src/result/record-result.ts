// What a call leaves behind in the session, and finds there again.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { sum } from "@pi-lean/core/budget";
import { savings } from "@pi-lean/core/events";
import { type FileView, identifyFile, recordViews, viewOf } from "@pi-lean/core/files";
import { fileEvents } from "@pi-lean/core/history";
import { mergeRanges } from "@pi-lean/core/text";
import { LRUCache } from "lru-cache";
import type { Composed } from "../budget/compose-result.ts";
import { countFiles } from "../budget/follow-ups.ts";
import type { Section } from "../sections/section.ts";
import type { OpenFile } from "../targets/open-file.ts";
import type { SavedLists } from "../targets/saved-lists.ts";
import type { Target } from "../targets/target.ts";
import { type BulkReadDetails, bulkReadDetailsIn } from "./details.ts";

/** The result of a script's call is not kept in the session, so recent lists are here too, by their hash. */
const recentLists = new LRUCache<string, Target[]>({ maxSize: 100_000, sizeCalculation: (list) => list.length + 1 });

export function savedLists(ctx: ExtensionContext): SavedLists {
	function findInSession(id: string): Target[] | undefined {
		for (const entry of ctx.sessionManager.getBranch().toReversed()) {
			const isOurs =
				entry.type === "message" && entry.message.role === "toolResult" && entry.message.toolName === "bulk_read";
			const list =
				isOurs && "details" in entry.message ? bulkReadDetailsIn(entry.message.details)?.lists[id] : undefined;
			if (list) return list;
		}
		return undefined;
	}
	return { find: (id) => recentLists.get(id) ?? findInSession(id), used: new Map() };
}

/** One view for each file, however many sections show it. */
function viewsOf(sections: Section[], cwd: string): Promise<FileView[]> {
	const byFile = new Map<OpenFile, Section[]>();
	for (const section of sections) {
		if (section.view && !byFile.get(section.view.file)?.push(section)) byFile.set(section.view.file, [section]);
	}
	const views = [...byFile].map(async ([file, own]) => {
		const shown = own.some(({ view }) => view?.shown === "outline") ? "outline" : "text";
		const ranges = mergeRanges(own.flatMap(({ view }) => view?.ranges ?? []));
		return viewOf(await identifyFile(file.path, cwd), file.text, shown, {
			text: own.map(({ text }) => text).join("\n"),
			ranges,
		});
	});
	return Promise.all(views);
}

/** The `details` of a result. Other packages are told what its outlines saved. */
export async function recordResult(
	{ sections, waiting, lists }: Composed,
	pi: ExtensionAPI,
	{ cwd, sessionManager }: ExtensionContext,
): Promise<object> {
	for (const [id, list] of lists) recentLists.set(id, list);
	const views = await viewsOf(sections, cwd);
	const outlines = views.filter(({ shown }) => shown === "outline");
	if (outlines.length > 0) {
		// Only the first look at a file stands for a full read. What follows it is a cost.
		const events = await fileEvents(sessionManager.getBranch(), cwd);
		const seen = new Set(events.flatMap(([file, { type }]) => (type === "view" || type === "read" ? file : [])));
		const tokensBefore = sum(outlines.map((view) => (seen.has(view.path) ? 0 : view.tokensBefore)));
		const tokensAfter = sum(outlines.map((view) => view.tokensAfter));
		savings.emit(pi.events, { package: "pi-bulk-read", action: "outline", tokensBefore, tokensAfter });
	}
	const bulkRead: BulkReadDetails = {
		version: 1,
		shown: sections.map(({ path, how, view }) => ({ path, how, ...(!view && { failed: true }) })),
		notShown: countFiles(waiting),
		lists: Object.fromEntries(lists),
	};
	return { ...recordViews(views), bulkRead };
}
