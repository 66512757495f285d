import type { ExtensionAPI, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { ORDER_GUIDELINE, recordingErrors } from "@pi-lean/core/session";
import type { Settings } from "../settings.ts";
import { type Parameters, parametersFor, prepareArguments } from "./request.ts";
import { renderCall, renderResult } from "./result/render.ts";

export const bulkReadTool = (pi: ExtensionAPI, settings: Settings): ToolDefinition<Parameters> => ({
	name: "bulk_read",
	label: "bulk_read",
	description:
		"Read many files, ranges or symbols in one call. A leading N| is a line number, not part of the file; long parts have one only every few lines. auto (default): the text of small files and ranges, outlines of the rest. full: text. outline: maps with line spans.",
	promptSnippet: "Read many files, line ranges or symbols in one call",
	promptGuidelines: [
		"Get the code that a step needs with one bulk_read. From long files take only the symbols or ranges you need: all that you read is resent every turn.",
		...(settings.orderCalls ? [ORDER_GUIDELINE] : []),
	],
	annotations: { readOnlyHint: true, openWorldHint: false },
	parameters: parametersFor(settings.maxChars),
	prepareArguments: recordingErrors(pi, prepareArguments),
	// The work is imported when it is first needed, so that pi's start-up does not pay for it.
	execute: async (_id, request, signal, _onUpdate, ctx) =>
		(await import("./bulk-read.ts")).bulkRead(request, { pi, ctx, settings, signal }),
	renderCall,
	renderResult,
});
