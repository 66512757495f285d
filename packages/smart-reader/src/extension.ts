import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { joinLean } from "@pi-lean/core/lean";
import { stopIdleWorkers } from "@pi-lean/core/outline/thread";
import { cardOf } from "./command/card.ts";
import { smartReaderCommand } from "./command/command.ts";
import { showSavedInFooter } from "./command/show-saved.ts";
import { registerFinding } from "./finding/index.ts";
import { registerHistory } from "./history/index.ts";
import { registerReading } from "./reading/index.ts";
import { smartReadTool } from "./smart-read/tool.ts";
import { createServices } from "./state/services.ts";

export default function smartReader(pi: ExtensionAPI): void {
	const services = createServices(pi);
	const reading = registerReading(services);
	registerFinding(services);
	pi.registerTool(smartReadTool(services));
	const history = registerHistory(services);
	const parts = { ...services, reading, history };
	pi.registerCommand("smart-reader", smartReaderCommand(parts));
	joinLean(pi, cardOf(parts));

	// Loading the settings tells the user about any problem in them.
	pi.on("session_start", (_event, ctx) => void services.settings(ctx));
	showSavedInFooter(services);
	pi.on("session_shutdown", stopIdleWorkers);
}
