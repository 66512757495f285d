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
import { fitsPage, type Row } from "../replies/paginate.ts";
import { linesCall, smartReadCall, type Target } from "../replies/printed-calls.ts";
import { pageOf, type Reply, replyOf, roomBeside, rowsOf } from "../replies/reply.ts";

const MAX_EXAMPLE_NAME_CHARS = 100;

const listedSymbols = (entries: Entry[]): Entry[] =>
	entries.flatMap((entry) => [...(entry.path.length > 0 ? [entry] : []), ...listedSymbols(listedMembers(entry))]);

/** The symbol for the footer's example call. A function with a hidden body makes the best example. */
function exampleOf(outline: Outline): Entry | undefined {
	const symbols = listedSymbols(outline.entries).filter(
		(entry) => qualifiedName(entry).length <= MAX_EXAMPLE_NAME_CHARS,
	);
	const isTypical = (entry: Entry) =>
		entry.kind === "function" &&
		lineCount(entry) > 1 &&
		listedMembers(entry).length === 0 &&
		!/^(constructor|__init__)$/.test(entry.path.at(-1) ?? "");
	return symbols.find(isTypical) ?? symbols[0];
}

function footerLines(outline: Outline, target: Target): string[] {
	const example = exampleOf(outline);
	const hints: string[] = [];
	if (example && target.tools.includes("smart_read")) {
		hints.push(`body: ${smartReadCall(target, { mode: "symbol", symbol: qualifiedName(example) })}`);
	} else if (example && target.tools.includes("read")) {
		hints.push(`body: ${linesCall(target, example.startLine, example.endLine)}`);
	}
	if (target.tools.includes("read")) hints.push("lines: read with offset and limit");
	return hints.length > 0 ? [`[${hints.join(" · ")}]`] : [];
}

const pagesNotice = (loss: string, target: Target): string =>
	`[${loss} · every entry, in pages: ${smartReadCall(target, { mode: "skeleton", page: 1 })}]`;

export interface Extras {
	/** Lines that follow the header. */
	notes: string[];
	/** Rows that follow the entries. */
	rows?: Row[];
}

/** The outline in one reply, in as much detail as fits; nothing when not even its top level does. */
export function fittedSkeleton(outline: Outline, target: Target, { notes, rows = [] }: Extras): Reply | undefined {
	const footer = footerLines(outline, target);
	const inFull = target.tools.includes("smart_read") ? [pagesNotice("shortened to fit", target)] : [];
	for (const detail of DETAILS) {
		const head = [...headerLines(target.path, outline, detail), ...notes];
		const foot = detail === "full" ? footer : [...footer, ...inFull];
		const room = roomBeside([...head, ...foot]);
		// Every top-level entry takes a line, so a huge outline is not laid out only to find that it does not fit.
		if (outline.entries.length > room.lines) continue;
		const body = [...rowsOf(entryLines(outline.entries, detail)), ...rows];
		if (fitsPage(body, room)) return replyOf([...rowsOf(head), ...body, ...rowsOf(foot)]);
	}
	return undefined;
}

export function skeletonPage(outline: Outline, target: Target, notes: string[], page = 1): Reply {
	const head = [...headerLines(target.path, outline), ...notes];
	const rows = rowsOf(entryLines(outline.entries));
	return pageOf({ head, rows, foot: footerLines(outline, target) }, target, { mode: "skeleton", page });
}
