// From a request to its result: resolve the paths, open the files, lay them out.
import { estimateTokens } from "@pi-lean/core/budget";
import type { Reader } from "@pi-lean/core/files";
import { type Composed, compose } from "./budget/compose-result.ts";
import { countFiles } from "./budget/follow-ups.ts";
import { gather } from "./budget/gather-parts.ts";
import type { Request } from "./request.ts";
import { type Settings, WORKING_BUDGET } from "./settings.ts";
import { type OpenFile, openFile } from "./targets/open-file.ts";
import { resolveTargets } from "./targets/resolve-targets.ts";
import type { SavedLists } from "./targets/saved-lists.ts";

/** For numbered code. Denser text, such as CJK, is caught once the result is there to measure. */
const CHARS_PER_TOKEN = 3;

export interface Situation {
	reader: Reader;
	lists: SavedLists;
	settings: Settings;
	/** What this call may add to the model's window. */
	tokens: number;
	signal?: AbortSignal;
}

export async function answer(request: Request, situation: Situation): Promise<Composed> {
	const { reader, lists, settings, tokens, signal } = situation;
	const { mode = "auto", max_chars: asked = settings.maxChars } = request;
	const targets = await resolveTargets(request.paths, { cwd: reader.cwd, isLocal: reader.isLocal, lists, signal });
	const opened = new Map<string, Promise<OpenFile>>();
	const open = (path: string) => {
		const file = opened.get(path) ?? openFile(path, reader);
		opened.set(path, file);
		return file;
	};

	for (let limit = tokens * CHARS_PER_TOKEN; ; ) {
		const budget = Math.min(asked, Math.max(WORKING_BUDGET, Math.floor(limit)));
		const layout = { mode, budget, perFile: settings.perFile, targets: targets.length };
		const composed = compose(await gather(targets, open, layout, signal), {
			...layout,
			files: countFiles(targets),
			isShrunk: budget < asked,
			maxChars: request.max_chars ?? (asked < WORKING_BUDGET ? asked : undefined),
			usedLists: lists.used,
		});
		const { text } = composed;
		const cost = budget > WORKING_BUDGET && text.length > tokens / 2 ? estimateTokens(text) : 0;
		if (cost <= tokens) return composed;
		limit = (0.95 * text.length * tokens) / cost;
	}
}
