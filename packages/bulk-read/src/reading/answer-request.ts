// From a request to its result, in three steps, each with its own noun:
// - A target is what the call asks for: a path, perhaps with a range or a name. No file has been opened yet.
// - A part is a target in its opened file, with names turned into lines and overlapping ranges merged.
// - A section is the text that shows a part. A part has a choice of sections, and the budget picks one.
import { charsThatFit, estimateTokens } from "@pi-lean/core/cost";
import type { Reader } from "@pi-lean/core/files";
import { getOrInsert } from "@pi-lean/core/text";
import { MIN_USEFUL_BUDGET, type Settings } from "../settings.ts";
import { type ComposedResult, composeResult } from "./budget/compose-result.ts";
import { countFiles } from "./budget/follow-ups.ts";
import { gatherParts } from "./budget/gather-parts.ts";
import type { Request } from "./request.ts";
import { findStructure, HUGE_CHARS, type OpenFile, openFile } from "./targets/open-file.ts";
import { resolveTargets } from "./targets/resolve-targets.ts";
import type { SavedLists } from "./targets/saved-lists.ts";

/** A budget that shrinks aims a little below the limit, so that one more layout is usually enough. */
const SHRINK_MARGIN = 0.95;

/** What a call needs from pi and from the session. */
interface CallContext {
	reader: Reader;
	lists: SavedLists;
	settings: Settings;
	/** How many tokens this call may add to the model's context window. */
	windowTokens: number;
	signal?: AbortSignal;
}

/** A huge file is cut at any line: its parse would take long, and only some of its pages may have been loaded. */
const filesToParse = ({ sections }: ComposedResult): OpenFile[] =>
	sections.flatMap(({ isCut, view }) =>
		isCut && view && !view.file.structure && view.file.bytes <= HUGE_CHARS ? view.file : [],
	);

export async function answerRequest(request: Request, context: CallContext): Promise<ComposedResult> {
	const { reader, lists, settings, windowTokens, signal } = context;
	const { mode = "auto", max_chars: requestedChars = settings.maxChars } = request;
	const targets = await resolveTargets(request.paths, { cwd: reader.cwd, isLocal: reader.isLocal, lists, signal });
	const opened = new Map<string, Promise<OpenFile>>();
	const byPath = Map.groupBy(targets, ({ path }) => path);
	const open = (path: string) =>
		getOrInsert(opened, path, () => openFile(path, reader, mode === "outline" ? undefined : byPath.get(path)));
	const fixedLayout = {
		mode,
		perFile: settings.perFile,
		numbersEveryLine: request.number_all,
		targetCount: targets.length,
		files: countFiles(targets),
		// For follow-up calls, which must name a budget if this call did, or if the configured one is too small to use.
		maxChars: request.max_chars ?? (requestedChars < MIN_USEFUL_BUDGET ? requestedChars : undefined),
		usedLists: lists.used,
	};

	// The budget is in characters and the window in tokens. So if the result turns out to hold too many tokens, it is
	// laid out again with a smaller budget.
	for (let windowChars = charsThatFit(windowTokens); ; ) {
		const budget = Math.min(requestedChars, Math.max(MIN_USEFUL_BUDGET, Math.floor(windowChars)));
		const layout = { ...fixedLayout, budget, isLimitedByWindow: budget < requestedChars };
		const compose = async () => composeResult(await gatherParts(targets, open, layout, signal), layout);
		let composed = await compose();
		// A cut should fall between definitions. Parsing is slow, so only a file that turns out to be cut is parsed.
		for (let files = filesToParse(composed); files.length > 0; files = filesToParse(composed)) {
			await Promise.all(files.map((file) => findStructure(file, signal)));
			composed = await compose();
		}
		const { text } = composed;
		// Counting tokens takes time, so it is skipped if the budget cannot shrink, or the result is too short to matter.
		const resultTokens = budget > MIN_USEFUL_BUDGET && text.length > windowTokens / 2 ? estimateTokens(text) : 0;
		if (resultTokens <= windowTokens) return composed;
		windowChars = (SHRINK_MARGIN * text.length * windowTokens) / resultTokens;
	}
}
