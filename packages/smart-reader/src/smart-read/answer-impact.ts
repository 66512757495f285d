// smart_read's impact mode, for a symbol whose file is known.
import { impact } from "@pi-lean/core/events";
import { type FileView, identifyFile, pathForRead, recordViews, resolvePath, viewOf } from "@pi-lean/core/files";
import { DETAILS, entryLines, findSymbol, headerLines, qualifiedName } from "@pi-lean/core/outline";
import { printable } from "@pi-lean/core/text";
import { askForImpact } from "../repo/ask-index.ts";
import type { Request } from "../request.ts";
import type { Answer } from "./answer-symbols.ts";
import { askerFor, closingLinesFor } from "./index-access.ts";
import { type Call, type Opened, openCode } from "./open-code.ts";

const MAX_OUTLINE_CHARS = 2000;
/** A bare name can match a member of every type in the file, and each is judged against every use. */
const MAX_DEFINITIONS = 50;

/** The outline of a file that uses the symbol, if a short one can be had. Nobody asked to read it, so it saves nothing. */
async function attachedOutline(file: string, call: Call): Promise<{ text: string; view: FileView }[]> {
	const path = pathForRead(file, call.ctx.cwd);
	const { outline } = (await openCode(path, call).catch(() => call.signal?.throwIfAborted())) ?? {};
	// With more entries than there are characters to spend, it need not be laid out to see that it is too long.
	if (!outline || outline.entries.length > MAX_OUTLINE_CHARS) return [];
	const text = DETAILS.map((detail) =>
		[...headerLines(path, outline, detail), ...entryLines(outline.entries, detail)].join("\n"),
	).find((each) => each.length <= MAX_OUTLINE_CHARS);
	if (!text) return [];
	const view = viewOf(await identifyFile(path, call.ctx.cwd), outline.text, "outline", { text, ranges: [] });
	return [{ text, view: { ...view, isAskedFor: false, tokensBefore: 0 } }];
}

export async function answerImpact(
	{ outline, target }: Opened,
	options: Request["options"],
	call: Call,
): Promise<Answer> {
	const { symbol = "", page = 1 } = options;
	const { matches } = findSymbol(outline, symbol);
	// Overloads are one definition.
	const distinct = [...new Map(matches.map((entry) => [qualifiedName(entry), entry])).values()];
	const word = /[\p{ID_Continue}$]+(?=\W*$)/u.exec(symbol)?.[0];
	// In `var a, b int`, `b` is an alias of the entry for `a`.
	const pathAskedFor = ({ path, aliases }: (typeof matches)[number]) =>
		[path, ...aliases].find((each) => each.at(-1) === word) ?? path;
	const paths = distinct.slice(0, MAX_DEFINITIONS).map(pathAskedFor);
	const file = await resolvePath(target.path, call.ctx.cwd);
	const found = await askForImpact(askerFor(call, options), file, { paths, page });
	if (distinct.length > paths.length)
		found.gaps.push(`only the first ${MAX_DEFINITIONS} of ${distinct.length} symbols with this name were searched for`);

	const outlines = [];
	for (const each of options.outlines && page === 1 ? found.mostAffected : [])
		outlines.push(...(await attachedOutline(each, call)));
	const { affected } = found;
	impact.emit(call.runtime.pi.events, { symbol, impact: { affected } });
	const name = paths.length === 1 ? paths.flat().join(".") : symbol;
	const lines = [
		printable(`[impact of ${name} · by name and imports, not by type]`),
		...found.lines,
		...closingLinesFor(found, target, options),
		...outlines.map(({ text }) => text),
	];
	const files = new Set(affected.map((each) => each.file)).size;
	return { text: lines.join("\n"), details: { ...recordViews(outlines.map(({ view }) => view)), impact: { files } } };
}
