// smart_read's impact mode: the search, and what the model is told of it.
import type { AgentToolResult, ExtensionAPI, ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { sum } from "@pi-lean/core/budget";
import { impact } from "@pi-lean/core/events";
import { displayPath, identifyFile, nestedReader, recordViews, resolvePath, viewOf } from "@pi-lean/core/files";
import {
	DETAILS,
	entryLine,
	entryLines,
	findSymbol,
	formatSpan,
	headerLines,
	languageOfFile,
	type Outline,
	qualifiedName,
} from "@pi-lean/core/outline";
import { cutText, plural, printable } from "@pi-lean/core/text";
import { paginate } from "../replies/paginate.ts";
import { smartReadCall, type Target } from "../replies/printed-calls.ts";
import { rowsOf } from "../replies/reply.ts";
import { describeMiss } from "../replies/symbol-rows.ts";
import type { Request } from "../request.ts";
import type { AffectedFile, Dependent } from "./find-dependents.ts";
import { isTest } from "./judge-link.ts";
import { searchImpact } from "./search-impact.ts";

const PAGE_LIMIT = { bytes: 8000, lines: 200 };
const ATTACHED_OUTLINES = { files: 3, chars: 2000 };
/** A bare name can match a member of every type in the file, and each is judged against every use. */
const MAX_DEFINITIONS = 50;
const MAX_LISTED_LINES = 5;
const MAX_LABEL_CHARS = 100;
const LEVEL_TITLES = ["direct", "their dependents"];

function dependentLine({ entry, uses, lines }: Dependent, isDirect: boolean): string {
	const label = entry ? entryLine(entry, cutText(qualifiedName(entry) || entry.brief, MAX_LABEL_CHARS)) : "top level";
	const distinct = [...new Set(lines)];
	const at = distinct.slice(0, MAX_LISTED_LINES).join(", ") + (distinct.length > MAX_LISTED_LINES ? ", …" : "");
	return `  ${label} · ${isDirect ? "" : `uses ${printable([...uses].join(", "))} `}at ${at}`;
}

function listLines(levels: AffectedFile[][], cwd: string): string[] {
	return levels.flatMap((level, depth) => [
		...(level.length > 0 || depth === 0 ? [`[${LEVEL_TITLES[depth]}: ${plural(level.length, "file")}]`] : []),
		...level.flatMap(({ file, link, dependents }) => [
			[printable(displayPath(file, cwd)), ...(isTest(displayPath(file, cwd)) ? ["test"] : []), link].join(" · "),
			...dependents.map((dependent) => dependentLine(dependent, depth === 0)),
		]),
	]);
}

/**
 * Outlines of the other files that surely depend on the symbol and use it most, since the model is likely to open them
 * next.
 */
function outlinesOfMostAffected(
	direct: AffectedFile[],
	cwd: string,
): { file: string; outline: Outline; text: string }[] {
	const usesIn = ({ dependents }: AffectedFile) => sum(dependents.map(({ lines }) => lines.length));
	const ranked = direct
		.filter(({ link, file }) => link !== "same file" && link !== "same name only" && !isTest(displayPath(file, cwd)))
		.sort((a, b) => usesIn(b) - usesIn(a));
	const attached: { file: string; outline: Outline; text: string }[] = [];
	for (const { file, outline } of ranked) {
		if (attached.length === ATTACHED_OUTLINES.files) break;
		// With more entries than there are characters to spend, it need not be laid out to see that it is too long.
		if (outline.entries.length > ATTACHED_OUTLINES.chars) continue;
		const text = DETAILS.map((detail) =>
			[...headerLines(displayPath(file, cwd), outline, detail), ...entryLines(outline.entries, detail)].join("\n"),
		).find((each) => each.length <= ATTACHED_OUTLINES.chars);
		if (text) attached.push({ file, outline, text });
	}
	return attached;
}

interface Host {
	pi: ExtensionAPI;
	ctx: ExtensionToolContext;
	signal?: AbortSignal;
}

export async function runImpact(
	outline: Outline,
	target: Target,
	options: Request["options"],
	{ pi, ctx, signal }: Host,
): Promise<AgentToolResult<unknown>> {
	const { symbol, page = 1 } = options;
	const { cwd } = ctx;
	const reader = nestedReader(pi, ctx, signal);
	if (!reader.isLocal)
		throw new Error('mode "impact" searches the local disk, and an extension has pointed read elsewhere.');
	const { matches } = findSymbol(outline, symbol ?? "");
	const [first] = matches;
	if (!symbol || !first) {
		const miss = symbol ? describeMiss(outline, symbol, target.path) : 'mode "impact" needs a symbol.';
		throw new Error(`${miss}\nIts outline: ${smartReadCall(target, { mode: "skeleton" })}`);
	}
	const file = await resolvePath(target.path, cwd);
	// Overloads are one definition.
	const distinct = [...new Map(matches.map(({ path }) => [path.join(), path])).values()];
	const definitions = distinct.slice(0, MAX_DEFINITIONS).map((path) => ({ file, path }));
	const { levels, gaps } = await searchImpact(
		definitions,
		languageOfFile(file, outline.text)?.id ?? "",
		reader,
		signal,
	);

	if (distinct.length > definitions.length)
		gaps.push(`only the first ${MAX_DEFINITIONS} of ${distinct.length} symbols with this name were searched for`);

	const pages = paginate(rowsOf(listLines(levels, cwd)), PAGE_LIMIT);
	const rows = pages[page - 1];
	if (!rows) throw new Error(`There is no page ${page}, only ${plural(pages.length, "page")}.`);
	const next = page < pages.length ? ` · next: ${smartReadCall(target, { ...options, page: page + 1 })}` : "";
	const outlines = page === 1 ? outlinesOfMostAffected(levels[0] ?? [], cwd) : [];
	const where = `${qualifiedName(first)} · ${target.path} · ${formatSpan(first.startLine, first.endLine)}`;
	const lines = [
		printable(`[impact of ${where} · syntactic: by name and imports, not by type]`),
		...rows.map(({ text }) => text),
		...(pages.length > 1 ? [`[page ${page} of ${pages.length}${next}]`] : []),
		...(gaps.length > 0 ? [`[not covered: ${gaps.join("; ")}]`] : []),
		...outlines.map(({ text }) => text),
	];
	const affected = levels.flatMap((level, index) =>
		level.flatMap((each) =>
			each.dependents.map(({ entry, lines: [line] }) => ({
				file: displayPath(each.file, cwd),
				symbol: (entry && qualifiedName(entry)) || undefined,
				line,
				depth: index + 1,
			})),
		),
	);
	impact.emit(pi.events, { symbol, impact: { affected } });
	// Nobody asked to read these files, so their outlines saved nothing.
	const views = outlines.map(async (each) => ({
		...viewOf(await identifyFile(each.file, cwd), each.outline.text, "outline", { text: each.text, ranges: [] }),
		isAskedFor: false,
		tokensBefore: 0,
	}));
	return {
		content: [{ type: "text", text: lines.join("\n") }],
		details: {
			...recordViews(await Promise.all(views)),
			impact: { files: new Set(affected.map((each) => each.file)).size },
		},
	};
}
