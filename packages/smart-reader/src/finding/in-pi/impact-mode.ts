// smart_read's impact mode, for a symbol whose file is known.
import { impact } from "@pi-lean/core/events";
import { recordViews } from "@pi-lean/core/files";
import { printable } from "@pi-lean/core/text";
import type { Answer, Call } from "../../replies/call.ts";
import type { Target } from "../../replies/printed-calls.ts";
import type { Options } from "../../request.ts";
import { askForImpact } from "../ask-index.ts";
import { askerFor, closingLinesFor } from "./index-access.ts";

/** Returns nothing if the file does not define the symbol. `file` and `mostAffected` are absolute paths. */
export async function answerImpact(
	file: string,
	target: Target,
	options: Options,
	call: Call,
): Promise<(Answer & { mostAffected: string[] }) | undefined> {
	const { symbol = "", page = 1 } = options;
	const found = await askForImpact(askerFor(call, options), file, { symbol, page });
	if (!found) return undefined;
	const { affected, mostAffected } = found;
	impact.emit(call.services.pi.events, { symbol, impact: { affected } });
	const lines = [
		printable(`[impact of ${found.name} · by imports and declared types, with no compiler]`),
		...found.lines,
		...closingLinesFor(found, target, options),
	];
	const files = new Set(affected.map((each) => each.file)).size;
	return { text: lines.join("\n"), details: { ...recordViews([]), impact: { files } }, mostAffected };
}
