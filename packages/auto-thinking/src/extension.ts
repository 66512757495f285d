import { contentText } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { joinLean } from "@pi-lean/core/lean";
import { messageOf } from "@pi-lean/core/text";
import { cardOf } from "./command/card.ts";
import { autoThinkingCommand } from "./command/command.ts";
import { createHistory, type History } from "./history/index.ts";
import { createRater } from "./rating/index.ts";
import { createRuntime } from "./runtime/runtime.ts";
import { readSwitchState, saveSwitchState } from "./runtime/switch-state.ts";
import { trackInputs } from "./runtime/track-inputs.ts";
import { isLevelOnCommandLine } from "./runtime/user-level.ts";

export default function autoThinking(pi: ExtensionAPI): void {
	const runtime = createRuntime(pi, (ctx) => history.addOverrule(ctx));
	const history: History = createHistory(runtime);
	const rater = createRater(runtime);
	const inputs = trackInputs();

	function refresh(_event: unknown, ctx: ExtensionContext): void {
		// An event can arrive after the shutdown, when a slow extension has held it up.
		if (!runtime.hasShutDown()) runtime.refresh(ctx);
	}

	async function warnOnError(ctx: ExtensionContext, work: () => Promise<void>): Promise<void> {
		try {
			await work();
		} catch (error) {
			if (!runtime.hasShutDown()) runtime.warnOnce(ctx, `the level stays, after an error: ${messageOf(error)}`);
		}
	}

	pi.registerCommand("auto-thinking", autoThinkingCommand(runtime, rater));
	joinLean(pi, cardOf(runtime));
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
		if (!runtime.hasShutDown() && !ctx.hasPendingMessages()) inputs.clear();
	});
	// Prompts are rated in this hook because it alone sees queued messages, sees skills and templates expanded, runs just
	// before the prompt's request, and can be cancelled with Esc.
	pi.on("message_end", async ({ message }, ctx) => {
		if (message.role === "assistant" && !runtime.hasShutDown()) history.addReply(message, ctx);
		if (message.role !== "user") return;
		const prompt = contentText(message.content);
		if (!inputs.takeIfFromUser(prompt)) return;
		await warnOnError(ctx, async () => {
			const { handlePrompt } = await import("./handle-prompt.ts");
			await handlePrompt(prompt, ctx, runtime, rater);
			if (!runtime.hasShutDown()) history.startRun(ctx);
		});
	});
	// The last turn's checks (tests, builds) are read here, since a `turn_end` handler would stop pi's cache warming.
	pi.on("turn_start", async ({ turnIndex }, ctx) => {
		if (turnIndex === 0) return;
		await warnOnError(ctx, async () => (await import("./deciding/index.ts")).followChecks(ctx, runtime));
	});
}
