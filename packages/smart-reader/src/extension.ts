import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { callMarks, comingFold, foldedRequest, impact } from "@pi-lean/core/events";
import { stopIdleWorkers } from "@pi-lean/core/outline/thread";
import { smartReaderCommand } from "./command/command.ts";
import { showSaved } from "./command/show-saved.ts";
import { smartRecallTool } from "./recall/tool.ts";
import { withOutlineRenderer } from "./replies/render.ts";
import { smartReadTool } from "./smart-read/tool.ts";
import { keepRecords } from "./state/keep-records.ts";
import { createRuntime } from "./state/runtime.ts";

// The work is imported when it is first needed, so that pi's start-up does not pay for it.
export default function smartReader(pi: ExtensionAPI): void {
	const runtime = createRuntime(pi);
	pi.registerTool(smartReadTool(runtime));
	pi.registerTool(smartRecallTool(runtime));
	pi.registerCommand("smart-reader", smartReaderCommand(runtime));
	pi.registerToolRenderer((name, next) => (name === "read" ? withOutlineRenderer(next()) : next()));

	const updateFooter = (_event: unknown, ctx: ExtensionContext) =>
		runtime.passively("the footer", () => showSaved(ctx, runtime));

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
		runtime.passively("pre-generating", async () =>
			(await import("./repo/pregenerate.ts")).pregenerate(affected, runtime),
		),
	);
	pi.on("context_with_system", ({ messages }, ctx) =>
		runtime.passively("folding", async () =>
			(await import("./folding/fold-request.ts")).foldRequest(messages, ctx, runtime),
		),
	);
	pi.on("agent_settled", (_event, ctx) =>
		runtime.passively("compacting", async () => (await import("./folding/compact.ts")).compactIfDue(ctx, runtime)),
	);
	pi.on("session_before_compact", (event, ctx) =>
		runtime.passively("compacting", async () =>
			(await import("./folding/compact.ts")).prepareCompaction(event, ctx, runtime),
		),
	);
	foldedRequest.on(pi.events, ({ ctx, respond }) =>
		respond(runtime.passively("folding", async () => (await import("./folding/fold-request.ts")).describeRequest(ctx))),
	);
	comingFold.on(pi.events, ({ ctx, respond }) =>
		respond(
			runtime.passively("folding", async () => (await import("./folding/fold-request.ts")).isFoldDue(ctx, runtime)),
		),
	);
	callMarks.on(pi.events, ({ ctx, marks, respond }) => {
		const answer = import("./state/marks.ts").then(({ markCalls }) => markCalls(pi, ctx, marks));
		// A rejection that the asker does not handle would end pi.
		answer.catch(() => {});
		respond(answer);
	});
	pi.on("tool_result", (event, ctx) => {
		if (event.toolName !== "read") return undefined;
		return runtime.passively(event.input.path, async () =>
			(await import("./passive/outline-read.ts")).outlineRead(event, ctx, runtime),
		);
	});
	pi.on("tool_call", (event, ctx) => {
		if (event.toolName !== "write" && event.toolName !== "edit") return undefined;
		return runtime.passively(event.input.path, async () => {
			const refusal = await (await import("@pi-lean/core/guard")).guardChange(event, ctx, pi);
			if (!refusal && event.toolName === "write")
				await (await import("./state/write-record.ts")).recordWrite(event, ctx.cwd, runtime);
			return refusal;
		});
	});
	pi.on("message_end", (event) => keepRecords(event, runtime));
}
