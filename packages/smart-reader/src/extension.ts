import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { impact } from "@pi-lean/core/events";
import { guardWrites } from "@pi-lean/core/guard";
import { stopIdleWorkers } from "@pi-lean/core/outline/thread";
import type { Feature } from "@pi-lean/core/ui";
import { smartReaderCommand } from "./command/command.ts";
import { showSaved } from "./command/show-saved.ts";
import { withoutUnshownReads } from "./finding/in-pi/unshown-reads.ts";
import { registerHistory } from "./history/index.ts";
import { registerPassiveMode } from "./reading/passive/register.ts";
import { withOutlineRenderer } from "./replies/render.ts";
import { smartReadTool } from "./smart-read/tool.ts";
import { createRuntime } from "./state/runtime.ts";
import { createServices } from "./state/services.ts";

const FOOTER: Feature = { name: "the footer", ifItFails: "The saving is not shown there." };

// The work is imported when it is first needed, so that pi's start-up does not pay for it.
export default function smartReader(pi: ExtensionAPI): void {
	const services = createServices(pi);
	const runtime = createRuntime(services);
	const { passively } = runtime.failures;
	pi.registerTool(smartReadTool(runtime));
	pi.registerCommand("smart-reader", smartReaderCommand(runtime, registerHistory(services)));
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
		import("./reading/pregenerate.ts")
			.then(({ pregenerate }) => pregenerate(affected, runtime))
			.catch((error: unknown) => runtime.noteFailure("pre-generating", error)),
	);

	registerPassiveMode(pi, runtime);
	pi.on("message_end", withoutUnshownReads);
	guardWrites(pi, "smart_read", runtime.failures);
}
