import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { FOLDING, RECALL_TOOL, recordingErrors, recordRecall } from "@pi-lean/core/session";
import type { History } from "../state.ts";
import { renderCall, renderResult } from "./render.ts";
import { Parameters, prepareArguments } from "./request.ts";

export const smartRecallTool = ({ pi }: History): ToolDefinition<typeof Parameters> => ({
	name: RECALL_TOOL,
	label: RECALL_TOOL,
	description:
		'Get back folded tool calls. Runs nothing again. id "7": exact arguments and result of call #7. id "1-9": their short entries. query: search all calls for a text.',
	annotations: { readOnlyHint: true, openWorldHint: false },
	parameters: Parameters,
	prepareArguments: recordingErrors(pi, prepareArguments),
	execute: async (_id, { id, query = "", page = 1 }, _signal, _onUpdate, ctx) => {
		const content =
			id === undefined
				? (await import("./search-history.ts")).searchHistory(query, page, ctx)
				: await (await import("./recall-by-id.ts")).recallById(id, page, pi, ctx);
		return { content, details: recordRecall(FOLDING) };
	},
	renderCall,
	renderResult,
});
