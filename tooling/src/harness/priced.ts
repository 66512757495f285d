// Prices for the scripted model, which counts tokens and keeps a cache but records no money.
import { calculateCost } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** Dollars for a million tokens, unless the model has been given prices of its own. */
export const PRICES = { input: 4, output: 20, cacheRead: 0.4, cacheWrite: 5 };

/** An extension that has pi work out each reply's cost, as a real provider does. */
export default function priced(pi: ExtensionAPI): void {
	pi.on("message_end", ({ message }, { model }) => {
		if (message.role !== "assistant" || !model) return undefined;
		const usage = structuredClone(message.usage);
		usage.cost = calculateCost(model.cost.input > 0 ? model : { ...model, cost: PRICES }, usage);
		return { message: { ...message, usage } };
	});
}
