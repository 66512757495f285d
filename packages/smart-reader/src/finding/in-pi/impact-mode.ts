// smart_read's impact mode, for a symbol whose file is known.
import { impact } from "@pi-lean/core/events";
import { pathForRead, recordViews, viewOf } from "@pi-lean/core/files";
import { DETAILS, entryLines, headerLines } from "@pi-lean/core/outline";
import type { ViewWithOrigin } from "@pi-lean/core/session";
import { printable } from "@pi-lean/core/text";
import { type Call, openCode } from "../../reading/open-code.ts";
import type { Answer } from "../../reading/symbol-mode.ts";
import type { Target } from "../../replies/printed-calls.ts";
import type { Request } from "../../request.ts";
import { PACKAGE_NAME } from "../../state/config.ts";
import { askForImpact } from "../ask-index.ts";
import { askerFor, closingLinesFor } from "./index-access.ts";

const MAX_OUTLINE_CHARS = 2000;

/** The outline of a file that uses the symbol, if a short one can be had. Nobody asked to read it, so it saves nothing. */
async function attachedOutline(absolute: string, call: Call): Promise<{ text: string; view: ViewWithOrigin }[]> {
	const path = await pathForRead(absolute, call.ctx.cwd);
	const opened = await openCode(path, call).catch(() => call.signal?.throwIfAborted());
	// With more entries than there are characters to spend, it need not be laid out to see that it is too long.
	if (!opened || opened.outline.entries.length > MAX_OUTLINE_CHARS) return [];
	const { identity, file, outline, notes } = opened;
	const text = DETAILS.map((detail) =>
		[...headerLines(path, outline, detail), ...notes, ...entryLines(outline.entries, detail)].join("\n"),
	).find((each) => each.length <= MAX_OUTLINE_CHARS);
	if (!text) return [];
	const view = viewOf(identity, file.text, "outline", { text, ranges: [] }, file.whole);
	const source = { package: PACKAGE_NAME, action: "impact" };
	return [{ text, view: { ...view, source, replaces: "nothing", isAskedFor: false, tokensBefore: 0 } }];
}

/** Nothing if the file does not define the symbol, or cannot be outlined. `file` is absolute. */
export async function answerImpact(
	file: string,
	target: Target,
	options: Request["options"],
	call: Call,
): Promise<Answer | undefined> {
	const { symbol = "", page = 1 } = options;
	const found = await askForImpact(askerFor(call, options), file, { symbol, page });
	if (!found) return undefined;
	const outlines = [];
	for (const each of options.outlines && page === 1 ? found.mostAffected : [])
		outlines.push(...(await attachedOutline(each, call)));
	const { affected } = found;
	impact.emit(call.runtime.pi.events, { symbol, impact: { affected } });
	const lines = [
		printable(`[impact of ${found.name} · by name and imports, not by type]`),
		...found.lines,
		...closingLinesFor(found, target, options),
		...outlines.map(({ text }) => text),
	];
	const files = new Set(affected.map((each) => each.file)).size;
	return { text: lines.join("\n"), details: { ...recordViews(outlines.map(({ view }) => view)), impact: { files } } };
}
