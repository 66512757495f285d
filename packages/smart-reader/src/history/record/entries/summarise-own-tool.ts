// What is kept of the results of pi-lean's own tools. The model can ask for any of them again, so little is kept.
import { displayPath } from "@pi-lean/core/files";
import { formatSpan } from "@pi-lean/core/outline";
import { RECALL_TOOL, viewsIn } from "@pi-lean/core/session";
import { countLines, fieldsOf, plural, printable } from "@pi-lean/core/text";
import type { ShownCall } from "../../calls/shown-calls.ts";
import { linesOf, listed } from "./quote.ts";
import { summariseOutline } from "./summarise-file.ts";

const LISTED_FILES = 6;
const LISTED_RANGES = 4;
/** A map and an impact answer start each file's lines with its path. */
const FILE_HEADING = /^[^\s[]+\.\w+(?=$|[\s:])/;

/** Undefined for another extension's tool, or for a result that another extension has changed. */
export function summariseOwnTool({ call, content }: ShownCall, text: string, cwd: string): string | undefined {
	if (call.tool === RECALL_TOOL) return plural(countLines(text), "line");
	if (content !== call.result?.message.content) return undefined;
	const { details } = call.result.message;
	const views = viewsIn(details).filter(({ isAskedFor }) => isAskedFor);
	const [only] = views;
	if (views.length === 1 && only?.shown === "outline") return `outline: ${summariseOutline(text) ?? "no definitions"}`;
	const parts = views.map(({ path, shown, ranges }) => {
		const spans = listed(
			ranges.map((range) => formatSpan(...range)),
			LISTED_RANGES,
			",",
		);
		return `${printable(displayPath(path, cwd))} ${shown === "outline" ? "outline" : spans}`;
	});
	if (parts.length > 0) return listed(parts, LISTED_FILES);
	const isSearch = call.tool === "smart_read" && ("summary" in fieldsOf(details) || "impact" in fieldsOf(details));
	const files = new Set(isSearch ? linesOf(text).flatMap((line) => FILE_HEADING.exec(line) ?? []) : []);
	return files.size > 0 ? printable(listed([...files], LISTED_FILES)) : undefined;
}
