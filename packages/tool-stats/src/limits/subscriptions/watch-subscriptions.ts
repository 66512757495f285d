// Follows the user's subscriptions through the responses that pi gets anyway, with no request and no credential.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { showInFooter } from "@pi-lean/core/lean";
import { tell } from "@pi-lean/core/ui";
import {
	type Billing,
	billingEntries,
	EXTRA_USAGE_PROVIDER,
	isClaudePlanCovering,
	SUBSCRIPTION_ONLY,
	SUBSCRIPTION_OR_KEY,
} from "../../billing/billing.ts";
import { describeWindow, isAtRisk, planFooter } from "../../billing/describe-plan.ts";
import { isSameWindow, withSamples } from "../../billing/pace.ts";
import {
	openWindowsOf,
	type PlanUsage,
	readPlans,
	readPlanUsage,
	savePlanUsage,
	type UsageWindow,
} from "../../billing/plan-usage.ts";
import { type Reading, readingInEvent, readingInHeaders } from "./read-response.ts";

const offersSubscription = (provider: string, { modelRegistry }: ExtensionContext): boolean =>
	SUBSCRIPTION_OR_KEY.includes(provider) || modelRegistry.getProvider(provider)?.auth.oauth?.isSubscription === true;

function usesSubscriptionLogin(provider: string, ctx: ExtensionContext): boolean {
	if (SUBSCRIPTION_ONLY.includes(provider)) return true;
	if (!offersSubscription(provider, ctx)) return false;
	const { model: selected, modelRegistry } = ctx;
	const model =
		selected?.provider === provider ? selected : modelRegistry.getAll().find((each) => each.provider === provider);
	return model !== undefined && modelRegistry.isUsingOAuth(model);
}

/** `ctx` can be the context of any event in the session. */
export function watchSubscriptions(pi: ExtensionAPI, ctx: ExtensionContext, agentFolder: string) {
	const notedBilling = new Map<string, Billing>();
	/** The providers whose responses have carried a plan's figures in this session. */
	const reportingProviders = new Set<string>();
	const warnedWindows: UsageWindow[] = [];
	/** Whether the latest response said that the Claude plan covered it. Undefined before the first response. */
	let didClaudePlanCover: boolean | undefined;

	/** How a request to this provider is paid for now. */
	function billingOf(provider: string): Billing {
		if (!usesSubscriptionLogin(provider, ctx)) return "charged";
		if (provider !== EXTRA_USAGE_PROVIDER) return "subscription";
		return (didClaudePlanCover ?? isClaudePlanCovering(agentFolder)) ? "subscription" : "charged";
	}

	function showFooter(): void {
		if (!ctx.hasUI) return;
		const now = Date.now();
		const provider = ctx.model?.provider ?? "";
		const isOnPlan = reportingProviders.has(provider) || usesSubscriptionLogin(provider, ctx);
		const usage = isOnPlan ? readPlans(agentFolder, now).find((each) => each.provider === provider) : undefined;
		showInFooter(pi, ctx, "plan", usage && planFooter(usage, now));
	}

	function warnOfPace(usage: PlanUsage): void {
		for (const window of openWindowsOf(usage, usage.seenAt)) {
			if (!isAtRisk(window, usage, usage.seenAt) || warnedWindows.some((each) => isSameWindow(each, window))) continue;
			warnedWindows.push(window);
			tell(ctx, `tool-stats: ${describeWindow(window, usage, usage.seenAt)}`, "warning");
		}
	}

	async function takeReading(reading: Reading | undefined, provider: string): Promise<void> {
		if (!reading) return;
		reportingProviders.add(provider);
		const usage = withSamples({ ...reading, provider, seenAt: Date.now() }, readPlanUsage(agentFolder, reading.plan));
		// A session without a UI may be a sub-agent, whose warning would be written over its parent's screen.
		if (ctx.hasUI) warnOfPace(usage);
		await savePlanUsage(agentFolder, usage);
		showFooter();
	}

	return {
		billingOf,
		showFooter,
		onHeaders(headers: Record<string, string>): Promise<void> {
			const reading = readingInHeaders(headers);
			const provider = ctx.model?.provider ?? "";
			if (reading?.plan === "Claude") didClaudePlanCover = !reading.isExtraUsage;
			else if (provider === EXTRA_USAGE_PROVIDER) didClaudePlanCover = false;
			return takeReading(reading, provider);
		},
		onStreamEvent: (event: unknown, provider: string): Promise<void> => takeReading(readingInEvent(event), provider),
		/** Call this before pi stores a reply. The session gets an entry whenever the way of paying is new or has changed. */
		noteBilling(provider: string): void {
			if (SUBSCRIPTION_ONLY.includes(provider) || !offersSubscription(provider, ctx)) return;
			const billing = billingOf(provider);
			if (notedBilling.get(provider) !== billing) billingEntries.append(pi, { version: 1, provider, billing });
			notedBilling.set(provider, billing);
		},
	};
}
