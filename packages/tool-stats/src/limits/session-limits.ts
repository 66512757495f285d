// The state of budgets and subscriptions in one session.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { enforceBudgets } from "./budgets/enforce-budgets.ts";
import type { SpendingOptions } from "./spending/track-spending.ts";
import { watchSubscriptions } from "./subscriptions/watch-subscriptions.ts";

export type SessionLimits = ReturnType<typeof startSessionLimits>;

export function startSessionLimits(
	pi: ExtensionAPI,
	ctx: ExtensionContext,
	session: Pick<SpendingOptions, "agentFolder" | "openedAt" | "signal">,
) {
	const subscriptions = watchSubscriptions(pi, ctx, session.agentFolder);
	return { subscriptions, budgets: enforceBudgets(pi, ctx, { ...session, billingOf: subscriptions.billingOf }) };
}
