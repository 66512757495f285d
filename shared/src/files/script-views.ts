// Records which files our tools gave to a codemode script, for the write guard. pi stores no results of such calls.
import type { ExtensionAPI, ToolResultEvent } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import {
	type Call,
	type Conversation,
	detailsOfResult,
	entryType,
	type FileView,
	recordViews,
	runningCall,
	viewsIn,
} from "../session/index.ts";

/** `call` is the number of the script's call, and `details` is what `recordViews` returns. */
const scriptViews = entryType("pi-lean/script-views", () =>
	z.object({ version: z.literal(1), call: z.number(), details: z.unknown() }),
);

export function recordScriptViews(pi: ExtensionAPI, conversation: Conversation, event: ToolResultEvent): void {
	const script = runningCall(conversation, event.toolCallId);
	const { views } = detailsOfResult(event);
	if (script && views.length > 0)
		scriptViews.append(pi, { version: 1, call: script.number, details: recordViews(views) });
}

export const viewsFetchedBy = (conversation: Conversation, script: Call): FileView[] =>
	scriptViews.allIn(conversation).flatMap(({ data }) => (data.call === script.number ? viewsIn(data.details) : []));
