// Replies with known payments, for tests of the bill.
import { type AssistantMessage, fauxAssistantMessage, type Usage } from "@earendil-works/pi-ai";
import { type ByKind, totalOf } from "@pi-lean/core/cost";
import { PRICES } from "./priced.ts";

/** What a provider would report for these tokens. */
export function usageOf(counts: Partial<ByKind & Pick<Usage, "reasoning" | "cacheWrite1h">>, prices = PRICES): Usage {
	const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, ...counts };
	const of = (kind: keyof ByKind) => (tokens[kind] * prices[kind]) / 1e6;
	const cost = { input: of("input"), output: of("output"), cacheRead: of("cacheRead"), cacheWrite: of("cacheWrite") };
	return { ...tokens, totalTokens: totalOf(tokens), cost: { ...cost, total: totalOf(cost) } };
}

export const paidReply = (usage: Usage, more: Partial<AssistantMessage> = {}): AssistantMessage => ({
	...fauxAssistantMessage("Done."),
	provider: "acme",
	model: "large",
	usage,
	...more,
});
