import { contentText } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { messageOf } from "@pi-lean/core/text";
import { autoThinkingCommand } from "./command/command.ts";
import { createRuntime } from "./runtime/runtime.ts";
import { readSwitchState, saveSwitchState } from "./runtime/switch-state.ts";
import { trackInputs } from "./runtime/track-inputs.ts";
import { isLevelOnCommandLine } from "./runtime/user-level.ts";

export default function autoThinking(pi: ExtensionAPI): void {
	const runtime = createRuntime(pi);
	const inputs = trackInputs();
	// An event can arrive after the shutdown, when a slow extension has held it up.
	const refresh = (_event: unknown, ctx: ExtensionContext) =>
		void (runtime.shutdown.signal.aborted || runtime.refresh(ctx));
	pi.registerCommand("auto-thinking", autoThinkingCommand(runtime));

	pi.on("session_start", (event, ctx) => {
		// pi applies --thinking to every conversation that it opens, so each of them starts paused.
		if (event.reason !== "reload" && isLevelOnCommandLine(ctx) && readSwitchState(ctx) === "on")
			saveSwitchState(pi, "flag");
		refresh(event, ctx);
	});
	pi.on("session_shutdown", () => runtime.shutdown.abort());
	pi.on("thinking_level_select", refresh);
	pi.on("model_select", refresh);
	pi.on("input", (event) => inputs.add(event));
	pi.on("agent_settled", (_event, ctx) => {
		if (!runtime.shutdown.signal.aborted && !ctx.hasPendingMessages()) inputs.clear();
	});

	async function passively(ctx: ExtensionContext, work: () => Promise<void>): Promise<void> {
		try {
			await work();
		} catch (error) {
			if (!runtime.shutdown.signal.aborted)
				runtime.warnOnce(ctx, `the level stays, after an error: ${messageOf(error)}`);
		}
	}
	// Prompts are rated here because no other hook does all of this: it sees queued messages too, with skills and
	// templates expanded, it runs just before their request, and Esc can cancel it.
	pi.on("message_end", async ({ message }, ctx) => {
		if (message.role === "assistant") runtime.hasRatedSinceReply = false;
		if (message.role !== "user" || !inputs.take(contentText(message.content))) return;
		await passively(ctx, async () =>
			(await import("./deciding/decide-level.ts")).decideLevel(contentText(message.content), ctx, runtime),
		);
	});
	// By now the last turn's results are in the session. A handler at `turn_end` would stop pi's cache warming.
	pi.on("turn_start", async ({ turnIndex }, ctx) => {
		if (turnIndex === 0) return;
		await passively(ctx, async () => (await import("./deciding/step-up.ts")).stepUpIfStuck(ctx, runtime));
	});
}
