// Plays recorded messages twice, as they were and with folding, and prices both by the same rules.
import type { AssistantMessage, Message } from "@earendil-works/pi-ai";
import { type Prices, totalOf } from "@pi-lean/core/cost";
import type { Charge } from "@pi-lean/core/cost/ledger";
import { findLost, recoveryTurn, sourcesIn } from "@pi-lean/core/cost/simulation";
import { hasFailed } from "@pi-lean/core/session";
import { sum } from "@pi-lean/core/text";
import { DECLARATION_TOKENS, standingTokensOf, tokensOf } from "./count-tokens.ts";
import { createFoldedContext, type Setup } from "./folded-context.ts";
import type { Recorded } from "./read-recording.ts";

/** The costs are in input tokens' worth, so that they can be compared and added whatever the model. */
export interface Replayed {
	plain: number;
	folded: number;
	/** The same, if each fold also puts the whole record out of the cache. */
	foldedIfCold: number;
	/** The dollars that pi recorded for the replies that were played. */
	dollars: number;
	folds: number;
	recoveries: number;
}

/** Prices one side's requests. The leading messages that equal the last request's come from the cache. */
function createMeter() {
	let last: Message[] | undefined;
	const meter = {
		cost: 0,
		costIfCold: 0,
		charge(standing: number, request: Message[], reply: AssistantMessage, prices: Prices): void {
			const changed = last?.findIndex((message, at) => message !== request[at]) ?? -1;
			const sent = standing + sum(request.map(tokensOf));
			const cached = last ? standing + sum((changed === -1 ? last : last.slice(0, changed)).map(tokensOf)) : 0;
			// The recorded count includes reasoning.
			const output = Math.max(reply.usage?.output || 0, tokensOf(reply)) * prices.output;
			const costWith = (hits: number) => hits * prices.cached + (sent - hits) * prices.uncached + output;
			meter.cost += costWith(cached);
			meter.costIfCold += costWith(changed === -1 ? cached : standing);
			last = request;
		},
	};
	return meter;
}

export function replayStretch(stretch: Recorded[], setup: Setup, pricesFor: (charge?: Charge) => Prices): Replayed {
	const [plain, folded, context] = [createMeter(), createMeter(), createFoldedContext(setup)];
	const [recorded, system, sources]: [Message[], Message[], string[]] = [[], [], []];
	const counts = { dollars: 0, folds: 0, recoveries: 0 };
	let standing = standingTokensOf(system);
	let hasPlayed = false;

	function request(reply: AssistantMessage, prices: Prices): void {
		if (context.foldIfDue(standing + DECLARATION_TOKENS, prices, !hasPlayed)) counts.folds++;
		const lost = counts.folds > 0 && !hasFailed(reply) ? findLost(reply, context.messages(), sources) : [];
		if (lost.length > 0) {
			const recovery = recoveryTurn(lost, reply, ++counts.recoveries);
			folded.charge(standing + DECLARATION_TOKENS, context.messages(), recovery.reply, prices);
			for (const message of [recovery.reply, ...recovery.results]) context.add(message);
		}
		folded.charge(standing + DECLARATION_TOKENS, context.messages(), reply, prices);
		plain.charge(standing, [...recorded], reply, prices);
		hasPlayed = true;
	}

	for (const { message, charge, isPlayed } of stretch) {
		if (message.role === "system") {
			system.push(message);
			standing = standingTokensOf(system);
			continue;
		}
		if (message.role === "assistant" && isPlayed) request(message, pricesFor(charge));
		if (charge?.kind === "reply" && charge.payment.isPriced) counts.dollars += totalOf(charge.payment.cost);
		recorded.push(message);
		context.add(message);
		sources.push(...sourcesIn(message));
	}
	return { plain: plain.cost, folded: folded.cost, foldedIfCold: folded.costIfCold, ...counts };
}
