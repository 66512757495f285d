import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { callMarks, comingFold, foldedRequest, impact } from "@pi-lean/core/events";
import { guardWrites } from "@pi-lean/core/guard";
import { stopIdleWorkers } from "@pi-lean/core/outline/thread";
import { conversationOf } from "@pi-lean/core/session";
import type { Feature } from "@pi-lean/core/ui";
import { smartReaderCommand } from "./command/command.ts";
import { showSaved } from "./command/show-saved.ts";
import { holdingMessages } from "./history/compaction/hold-messages.ts";
import { smartRecallTool } from "./history/recall/tool.ts";
import { registerPassiveMode } from "./passive/register.ts";
import { withOutlineRenderer } from "./replies/render.ts";
import { smartReadTool } from "./smart-read/tool.ts";
import { withoutUnshownReads } from "./smart-read/unshown-reads.ts";
import { PAUSE_ENTRY } from "./state/config.ts";
import { keepRecords } from "./state/keep-records.ts";
import { createRuntime, FOLDING } from "./state/runtime.ts";

const FOOTER: Feature = { name: "the footer", ifItFails: "The saving is not shown there." };
const COMPACTING: Feature = { name: "compacting", ifItFails: "The folds stand, and pi compacts in its own way." };
const WATCHING: Feature = { name: "noting changed files", ifItFails: "A fold's list of files may lack some." };

// The work is imported when it is first needed, so that pi's start-up does not pay for it.
export default function smartReader(pi: ExtensionAPI): void {
	const runtime = createRuntime(pi);
	const { passively } = runtime.failures;
	pi.registerTool(smartReadTool(runtime));
	pi.registerTool(smartRecallTool(runtime));
	pi.registerCommand("smart-reader", smartReaderCommand(runtime));
	pi.registerToolRenderer((name, next) => (name === "read" ? withOutlineRenderer(next()) : next()));

	const updateFooter = (_event: unknown, ctx: ExtensionContext) =>
		passively(FOOTER, ctx, () => showSaved(ctx, runtime));
	pi.on("session_start", (event, ctx) => {
		runtime.settings(ctx);
		runtime.background.cwd = ctx.cwd;
		return updateFooter(event, ctx);
	});
	// Not at `turn_end`, where any handler stops pi's cache warming.
	pi.on("turn_start", updateFooter);
	pi.on("agent_end", updateFooter);
	pi.on("session_compact", updateFooter);
	pi.on("session_shutdown", () => {
		runtime.background.cwd = undefined;
		stopIdleWorkers();
	});
	impact.on(pi.events, ({ impact: { affected } }) =>
		import("./repo/pregenerate.ts")
			.then(({ pregenerate }) => pregenerate(affected, runtime))
			.catch((error: unknown) => runtime.noteFailure("pre-generating", error)),
	);

	const folding = () => import("./history/request/fold-request.ts");
	const compacting = () => import("./history/compaction/compact.ts");
	pi.on("context_with_system", ({ messages }, ctx) =>
		passively(FOLDING, ctx, async () => (await folding()).foldRequest(messages, ctx, runtime)),
	);
	pi.on("agent_end", ({ messages }, ctx) => {
		if (!messages.some((message) => message.role === "assistant" && message.stopReason === "error")) return undefined;
		return passively(FOLDING, ctx, async () =>
			(await import("./history/request/learn-from-refusal.ts")).learnFromRefusal(pi, ctx),
		);
	});
	pi.on("agent_settled", (_event, ctx) =>
		passively(COMPACTING, ctx, () => holdingMessages(pi, async () => (await compacting()).compactIfDue(ctx, runtime))),
	);
	pi.on("session_shutdown", (_event, ctx) =>
		passively(FOLDING, ctx, async () => {
			if (!conversationOf(ctx.sessionManager).stored.has(PAUSE_ENTRY)) return;
			(await import("./history/request/unfold.ts")).leaveUnfolded(ctx);
		}),
	);
	pi.on("session_before_compact", (event, ctx) =>
		passively(COMPACTING, ctx, async () => (await compacting()).prepareCompaction(event, ctx, runtime)),
	);
	foldedRequest.on(pi.events, ({ ctx, respond }) =>
		respond(passively(FOLDING, ctx, async () => (await folding()).describeRequest(ctx))),
	);
	comingFold.on(pi.events, ({ ctx, respond }) =>
		respond(passively(FOLDING, ctx, async () => (await folding()).isFoldDue(ctx, runtime))),
	);
	callMarks.on(pi.events, ({ ctx, marks, respond }) => {
		const answer = import("./history/calls/marks.ts").then(({ markCalls }) => markCalls(pi, ctx, marks));
		// A rejection that the asker does not handle would end pi.
		answer.catch(() => {});
		respond(answer);
	});

	registerPassiveMode(pi, runtime);
	guardWrites(pi, "smart_read", runtime.failures);

	const whenCallEnds = new Map<string, (() => void) | undefined>();
	pi.on("tool_call", (event, ctx) =>
		passively(WATCHING, ctx, async () => {
			if (event.toolName === "write")
				await (await import("./history/calls/write-record.ts")).recordWrite(event, ctx.cwd, runtime);
			whenCallEnds.set(event.toolCallId, (await import("./history/calls/seen-changes.ts")).watchFiles(event, ctx, pi));
			return undefined;
		}),
	);
	pi.on("tool_execution_end", ({ toolCallId }, ctx) =>
		passively(WATCHING, ctx, () => {
			whenCallEnds.get(toolCallId)?.();
			whenCallEnds.delete(toolCallId);
		}),
	);
	pi.on("message_end", withoutUnshownReads);
	pi.on("message_end", (event) => keepRecords(event, runtime));
}
