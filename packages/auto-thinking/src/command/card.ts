// What /lean shows of this package.
import { type Card, settingsOf } from "@pi-lean/core/lean";
import type { Runtime } from "../runtime/runtime.ts";
import { CONFIG } from "../settings/config.ts";

export const cardOf = (runtime: Runtime): Card => ({
	name: "auto-thinking",
	state(ctx) {
		const { whyInactive } = runtime.refresh(ctx);
		return whyInactive?.replace(/^it is /, "") ?? `on, level ${runtime.pi.getThinkingLevel()} now`;
	},
	settings: (ctx) => settingsOf(CONFIG, ctx, () => void runtime.refresh(ctx)),
});
