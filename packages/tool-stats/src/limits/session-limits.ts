// The state of budgets and subscriptions in one session.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Budgets, enforceBudgets } from "./budgets/enforce-budgets.ts";
import type { SpendingOptions } from "./spending/track-spending.ts";
import { type Subscriptions, watchSubscriptions } from "./subscriptions/watch-subscriptions.ts";

export interface SessionLimits {
	budgets: Budgets;
	subscriptions: Subscriptions;
}

export function startSessionLimits(
	pi: ExtensionAPI,
	ctx: ExtensionContext,
	session: Pick<SpendingOptions, "agentFolder" | "openedAt" | "signal">,
): SessionLimits {
	const subscriptions = watchSubscriptions(pi, ctx, session.agentFolder);
	return { subscriptions, budgets: enforceBudgets(pi, ctx, { ...session, billingOf: subscriptions.billingOf }) };
}
