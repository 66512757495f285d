import { type FileEvent, parseReadPage, showsAll } from "@pi-lean/core/files";
import { DETAILS, entryLines, formatSpan, languageOfFile, outlineHeader, outlineSource } from "@pi-lean/core/outline";
import { formatCall } from "@pi-lean/core/text";
import { smartReadCall } from "../replies/printed-calls.ts";

/** An outline helps only while it is a small part of the text. */
const MAX_OUTLINE_SHARE = 0.1;

export function noteFor(event: FileEvent, tools: string[], hasChanged: boolean): string {
	const { call } = event;
	const path = String(call.args.path);
	// The same read would now give the text, and this result was an outline.
	const wasOutlined = event.type === "view" && call.tool === "read" && tools.includes("smart_read");
	const again = wasOutlined ? smartReadCall({ path, tools }, { mode: "skeleton" }) : formatCall(call.tool, call.args);
	const kept = wasOutlined ? event.view.ranges.map((range) => formatSpan(...range)).join(", ") : "";
	const notes = [kept && `it also showed lines ${kept}`, hasChanged && "changed since"].filter(Boolean);
	return `[${["folded to save context", ...notes, `get it again: ${again}`].join(" · ")}]`;
}

/** The outline of a whole file of code as the read gave it. It is resent with every request, so it has no parameters. */
export async function outlineThen(path: string, event: FileEvent): Promise<string | undefined> {
	if (event.type !== "read" || !showsAll(event)) return undefined;
	const text = parseReadPage(event.text, 1).text ?? "";
	const language = languageOfFile(path, text);
	try {
		const outline = language && (await outlineSource(text, language));
		if (!outline || outline.doubt || outline.entries.length === 0) return undefined;
		return DETAILS.filter((detail) => detail !== "full")
			.map((detail) =>
				[outlineHeader(path, outline.lines, detail, ["as it was then"]), ...entryLines(outline.entries, detail)].join(
					"\n",
				),
			)
			.find((each) => each.length <= text.length * MAX_OUTLINE_SHARE);
	} catch {
		return undefined;
	}
}
