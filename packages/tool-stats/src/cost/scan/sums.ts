// Payments, added up. Costs are dollars, so a model without prices adds only tokens.
import { dollarsOf, totalOf } from "@pi-lean/core/cost";
import { addSaved, type CauseGroup, type Charge, type Saved } from "@pi-lean/core/cost/ledger";
import { getOrInsert } from "@pi-lean/core/text";
import type { Billing } from "../../billing/billing.ts";
import { type AdviceTopic, dollarsByTopic } from "./advice-topics.ts";

export interface Amount {
	cost: number;
	tokens: number;
}

export interface CauseSum extends Amount {
	group: CauseGroup;
	detail?: string;
}

export interface Sums extends Amount {
	requests: number;
	/** The part of `cost` that is list prices under a subscription. It is filled in when a report is built. */
	subscriptionCost: number;
	/** The part of `tokens` that went to models without prices. */
	unpricedTokens: number;
	saved: Saved;
}

/** All that one session spent on one model in one local day. */
export interface DaySums extends Sums {
	day: number;
	model: string;
	/** Undefined if the session has not noted how these payments were paid for. */
	billing?: Billing;
	/** By the cause's name. */
	causes: Map<string, CauseSum>;
	/** The replies at each thinking level, with the cost and tokens of their reasoning alone. */
	reasoning: Map<string, Sums>;
	topics: Map<AdviceTopic, { cost: number; times: number }>;
}

export const noSums = (): Sums => ({
	cost: 0,
	tokens: 0,
	requests: 0,
	subscriptionCost: 0,
	unpricedTokens: 0,
	saved: { cost: 0, tokens: 0 },
});

export const noDaySums = (day: number, model: string, billing?: Billing): DaySums => ({
	...noSums(),
	day,
	model,
	billing,
	causes: new Map(),
	reasoning: new Map(),
	topics: new Map(),
});

export const costliestFirst = (a: Amount, b: Amount): number => b.cost - a.cost || b.tokens - a.tokens;

export const chargedOf = ({ cost, subscriptionCost = 0 }: { cost: number; subscriptionCost?: number }): number =>
	Math.max(0, cost - subscriptionCost);

/** Changes `total`, and returns it. */
function addSums(total: Sums, more: Sums): Sums {
	total.cost += more.cost;
	total.tokens += more.tokens;
	total.requests += more.requests;
	total.subscriptionCost += more.subscriptionCost;
	total.unpricedTokens += more.unpricedTokens;
	total.saved.cost += more.saved.cost;
	total.saved.tokens += more.saved.tokens;
	return total;
}

export const addUp = (rows: Sums[]): Sums => rows.reduce(addSums, noSums());

export function addToTable<Key>(table: Map<Key, Sums>, key: Key, more: Sums): void {
	addSums(getOrInsert(table, key, noSums), more);
}

export function addCause(causes: DaySums["causes"], { group, detail, cost, tokens }: CauseSum): void {
	const name = detail === undefined ? group : `${group}: ${detail}`;
	const total = getOrInsert(causes, name, () => ({ group, detail, cost: 0, tokens: 0 }));
	total.cost += cost;
	total.tokens += tokens;
}

export function addToTopic(topics: DaySums["topics"], topic: AdviceTopic, cost: number, times: number): void {
	const total = topics.get(topic) ?? { cost: 0, times: 0 };
	topics.set(topic, { cost: total.cost + cost, times: total.times + times });
}

function addReasoning(byLevel: DaySums["reasoning"], { request, causes, payment }: Charge): void {
	if (!request?.level) return;
	const { cost = 0, tokens = 0 } = causes.find(({ group }) => group === "reasoning") ?? {};
	addToTable(byLevel, request.level, { ...noSums(), cost: payment.isPriced ? cost : 0, tokens, requests: 1 });
}

export function addCharge(sums: DaySums, charge: Charge): void {
	const { payment, causes, kind } = charge;
	sums.cost += dollarsOf(payment);
	sums.tokens += totalOf(payment.tokens);
	if (kind === "reply") sums.requests++;
	addSaved(sums.saved, charge);
	for (const cause of causes) addCause(sums.causes, payment.isPriced ? cause : { ...cause, cost: 0 });
	addReasoning(sums.reasoning, charge);
	if (!payment.isPriced) sums.unpricedTokens += totalOf(payment.tokens);
	else for (const [topic, cost] of dollarsByTopic(charge)) if (cost !== 0) addToTopic(sums.topics, topic, cost, 1);
}
