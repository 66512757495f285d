// Lays out an outline as a reply. "Skeleton" is smart_read's name for the mode that gives an outline.
import {
	DETAILS,
	type Entry,
	entryLines,
	headerLines,
	lineCount,
	listedMembers,
	type Outline,
	qualifiedName,
} from "@pi-lean/core/outline";
import { formatCall } from "@pi-lean/core/text";
import { smartReadCall } from "../replies/call.ts";
import { fitsPage, type Row } from "../replies/paginate.ts";
import { pageOf, replyOf, roomBeside, rowsOf, type ToolOutput } from "../replies/reply.ts";

const MAX_EXAMPLE_NAME_CHARS = 100;

export interface Skeleton {
	outline: Outline;
	/** As the model wrote it. */
	path: string;
	/** The tools that the model has. A notice may suggest no other. */
	tools: readonly string[];
	/** Lines that follow the header. */
	notes: string[];
}

const listedSymbols = (entries: Entry[]): Entry[] =>
	entries.flatMap((entry) => [...(entry.path.length > 0 ? [entry] : []), ...listedSymbols(listedMembers(entry))]);

/** The symbol for the footer's example call. A function with a hidden body makes the best example. */
function exampleOf(outline: Outline): Entry | undefined {
	const symbols = listedSymbols(outline.entries).filter(
		(entry) => qualifiedName(entry).length <= MAX_EXAMPLE_NAME_CHARS,
	);
	const isGoodExample = (entry: Entry) =>
		entry.kind === "function" &&
		lineCount(entry) > 1 &&
		listedMembers(entry).length === 0 &&
		!/^(constructor|__init__)$/.test(entry.path.at(-1) ?? "");
	return symbols.find(isGoodExample) ?? symbols[0];
}

function footerLines({ outline, path, tools }: Skeleton): string[] {
	const example = exampleOf(outline);
	const hints: string[] = [];
	if (example && tools.includes("smart_read")) {
		hints.push(`body: ${smartReadCall(path, { mode: "symbol", symbol: qualifiedName(example) })}`);
	} else if (example && tools.includes("read")) {
		hints.push(`body: ${formatCall("read", { path, offset: example.startLine, limit: lineCount(example) })}`);
	}
	if (tools.includes("read")) hints.push("lines: read with offset and limit");
	return hints.length > 0 ? [`[${hints.join(" · ")}]`] : [];
}

/** The most detailed outline that fits in one reply with `rowsAfter`. Undefined if even the top level is too long. */
export function fittedSkeleton(skeleton: Skeleton, rowsAfter: Row[] = []): ToolOutput | undefined {
	const { outline, path, tools, notes } = skeleton;
	const footer = footerLines(skeleton);
	const inPages = `[shortened to fit · every entry, in pages: ${smartReadCall(path, { mode: "skeleton", page: 1 })}]`;
	for (const detail of DETAILS) {
		const head = [...headerLines(path, outline, detail), ...notes];
		const foot = detail !== "full" && tools.includes("smart_read") ? [...footer, inPages] : footer;
		const room = roomBeside([...head, ...foot]);
		// Every top-level entry takes a line, so a huge outline is not laid out only to find that it does not fit.
		if (outline.entries.length > room.lines) continue;
		const body = [...rowsOf(entryLines(outline.entries, detail)), ...rowsAfter];
		if (fitsPage(body, room)) return replyOf([...rowsOf(head), ...body, ...rowsOf(foot)]);
	}
	return undefined;
}

export function skeletonPage(skeleton: Skeleton, page = 1): ToolOutput {
	const { outline, path, notes } = skeleton;
	const head = [...headerLines(path, outline), ...notes];
	const rows = rowsOf(entryLines(outline.entries));
	return pageOf({ head, rows, foot: footerLines(skeleton) }, path, { mode: "skeleton", page });
}
