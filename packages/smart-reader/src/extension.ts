import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { impact } from "@pi-lean/core/events";
import { smartReaderCommand } from "./command/command.ts";
import { keepViewRecord } from "./passive/keep-view-record.ts";
import { withOutlineRenderer } from "./replies/render.ts";
import { smartReadTool } from "./smart-read/tool.ts";
import { createRuntime } from "./state/runtime.ts";

// The work is imported when it is first needed, so that pi's start-up does not pay for it.
export default function smartReader(pi: ExtensionAPI): void {
	const runtime = createRuntime(pi);
	pi.registerTool(smartReadTool(runtime));
	pi.registerCommand("smart-reader", smartReaderCommand(runtime));
	pi.registerToolRenderer((name, next) => (name === "read" ? withOutlineRenderer(next()) : next()));

	pi.on("session_start", (_event, ctx) => {
		runtime.settings(ctx);
		runtime.background.cwd = ctx.cwd;
	});
	pi.on("session_shutdown", () => {
		runtime.background.cwd = undefined;
	});
	impact.on(pi.events, ({ impact: { affected } }) =>
		runtime.passively("pre-generating", async () =>
			(await import("./repo/pregenerate.ts")).pregenerate(affected, runtime),
		),
	);
	pi.on("turn_end", (event, ctx) =>
		runtime.passively("folding", async () => (await import("./folding/hooks.ts")).foldWhenFull(event, ctx, runtime)),
	);
	pi.on("agent_before_settle", (event, ctx) =>
		runtime.passively("folding", async () => (await import("./folding/hooks.ts")).foldEarly(event, ctx, runtime)),
	);
	pi.on("tool_result", (event, ctx) => {
		if (event.toolName !== "read") return undefined;
		return runtime.passively(event.input.path, async () =>
			(await import("./passive/outline-read.ts")).outlineRead(event, ctx, runtime),
		);
	});
	pi.on("message_end", (event) => keepViewRecord(event, runtime));
	pi.on("tool_call", (event, ctx) => {
		if (event.toolName !== "write" && event.toolName !== "edit") return undefined;
		return runtime.passively(event.input.path, async () =>
			(await import("@pi-lean/core/guard")).guardChange(event, ctx, pi),
		);
	});
}
