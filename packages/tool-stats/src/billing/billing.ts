// Whether a payment was charged, or covered by a subscription. pi records list prices in both cases, so this package
// adds an entry to the session that says which. For payments without one, the current login is the best guess.
import { join } from "node:path";
import { entryType } from "@pi-lean/core/session";
import { fieldsOf } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { readJsonOrEmpty } from "../agent-files.ts";
import { readPlanUsage } from "./plan-usage.ts";

export const Billing = z.enum(["charged", "subscription"]);
export type Billing = z.infer<typeof Billing>;

/** These providers have no other way to pay. */
export const SUBSCRIPTION_ONLY = ["openai-codex", "github-copilot", "google-ai-ultra", "kimi-coding"];
/** These providers take either a subscription's login or an API key. */
export const SUBSCRIPTION_OR_KEY = ["anthropic", "openai", "meta", "xai"];
/** Anthropic can charge a signed-in user for each token, as "extra usage". Only its responses tell whether it did. */
export const EXTRA_USAGE_PROVIDER = "anthropic";

/** A note of how a provider bills. It applies to the provider's later payments in the session, on every branch. */
export const billingEntries = entryType("pi-tool-stats/billing", () =>
	z.object({ version: z.literal(1), provider: z.string(), billing: Billing }),
);

/** What a session's entries have said so far, by provider. */
export type NotedBilling = Record<string, Billing>;

export function noteBillingIn(entry: unknown, noted: NotedBilling): void {
	const { customType, data } = fieldsOf(entry);
	const note = customType === billingEntries.name && billingEntries.parse(data);
	if (note) noted[note.provider] = note.billing;
}

/** `model` is `provider/id`. */
export const providerOf = (model: string): string => model.split("/", 1).join("");

export const notedBillingOf = (model: string, noted: NotedBilling): Billing | undefined =>
	Object.hasOwn(noted, providerOf(model)) ? noted[providerOf(model)] : undefined;

/** The providers with an OAuth login. Nothing but each login's type is used from pi's auth.json. */
function signedInProviders(agentFolder: string): string[] {
	// A broken file is ignored, since a parse error would quote its secrets. pi itself reports it.
	const logins = readJsonOrEmpty(join(agentFolder, "auth.json"));
	return SUBSCRIPTION_OR_KEY.filter((provider) => fieldsOf(logins[provider]).type === "oauth");
}

export const isClaudePlanCovering = (agentFolder: string): boolean =>
	readPlanUsage(agentFolder, "Claude")?.isExtraUsage === false;

/** Returns the guess for a model's payments that have no note. */
export function createBillingGuesser(agentFolder: string): (model: string) => Billing {
	const isCovered = (provider: string) => provider !== EXTRA_USAGE_PROVIDER || isClaudePlanCovering(agentFolder);
	const subscriptions = [...SUBSCRIPTION_ONLY, ...signedInProviders(agentFolder).filter(isCovered)];
	return (model) => (subscriptions.includes(providerOf(model)) ? "subscription" : "charged");
}
