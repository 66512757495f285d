// What our readers gave to a script. pi stores no result of a script's calls, so the write guard needs an entry for it.
import type { ExtensionAPI, ToolResultEvent } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import {
	type Call,
	type Conversation,
	entryType,
	type FileView,
	recordOfResult,
	recordViews,
	runningCall,
	viewsIn,
} from "../session/index.ts";

/** `call` is the number of the script's call, and `details` is a view record. */
const scriptViews = entryType("pi-lean/script-views", () =>
	z.object({ version: z.literal(1), call: z.number(), details: z.unknown() }),
);

export function recordScriptViews(pi: ExtensionAPI, conversation: Conversation, event: ToolResultEvent): void {
	const script = runningCall(conversation, event.toolCallId);
	const { views } = recordOfResult(event);
	if (script && views.length > 0)
		scriptViews.append(pi, { version: 1, call: script.number, details: recordViews(views) });
}

export const viewsFetchedBy = (conversation: Conversation, script: Call): FileView[] =>
	scriptViews.allIn(conversation).flatMap(({ data }) => (data.call === script.number ? viewsIn(data.details) : []));
