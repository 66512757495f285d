// Runs one bulk_read call inside pi: collects what the answer needs from the session, and records what it showed.
import type { AgentToolResult, ExtensionAPI, ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { nestedReader } from "@pi-lean/core/files";
import type { Settings } from "../settings.ts";
import { answerRequest } from "./answer-request.ts";
import { findWindowShare } from "./budget/find-window-share.ts";
import type { Request } from "./request.ts";
import { recordResult, savedLists } from "./result/record-result.ts";

interface Host {
	pi: ExtensionAPI;
	ctx: ExtensionToolContext;
	settings: Settings;
	signal?: AbortSignal;
}

export async function bulkRead(request: Request, host: Host): Promise<AgentToolResult<unknown>> {
	const { pi, ctx, settings, signal } = host;
	const context = { reader: nestedReader(pi, ctx, signal), lists: savedLists(ctx), windowTokens: findWindowShare(ctx) };
	const composed = await answerRequest(request, { ...context, settings, signal });
	return { content: [{ type: "text", text: composed.text }], details: await recordResult(composed, pi, ctx) };
}
