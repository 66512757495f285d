// This conversation's cache hits and misses, from the core's cost ledger, which pi-tool-stats uses too.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { sentOf, totalOf } from "@pi-lean/core/cost";
import { type Charge, createLedger, type Ledger, type Miss } from "@pi-lean/core/cost/ledger";
import { conversationOf, missRecords, perConversation } from "@pi-lean/core/session";

export interface PricedMiss extends Miss {
	/** The request's number in the conversation. */
	request: number;
	/** The id of the entry in which xray recorded the miss, if it did. */
	recordId: string | undefined;
	/** What the miss cost beyond a hit. Zero for a model without prices. */
	dollars: number;
	/** pi-lean caused the miss, with a fold or a change of thinking level. */
	isOurs: boolean;
}

export interface CacheHistory {
	requests: number;
	/** The tokens that earlier requests had already sent, and how many of those came from the cache. */
	resentTokens: number;
	cachedTokens: number;
	dollars: number;
	misses: PricedMiss[];
}

interface Progress {
	ledger: Ledger;
	entriesRead: number;
	/** The id of the latest miss record, until the reply that it describes has been read. */
	recordId?: string;
	history: CacheHistory;
}

const progressOf = perConversation(
	(): Progress => ({
		ledger: createLedger(0, { dropsOldStates: true }),
		entriesRead: 0,
		history: { requests: 0, resentTokens: 0, cachedTokens: 0, dollars: 0, misses: [] },
	}),
);

function addRequest(history: CacheHistory, { payment, causes, request }: Charge, recordId: string | undefined): void {
	if (payment.isPriced) history.dollars += totalOf(payment.cost);
	if (!request) return;
	history.requests++;
	history.resentTokens += sentOf(payment.tokens) - (causes.find(({ group }) => group === "new input")?.tokens ?? 0);
	history.cachedTokens += payment.tokens.cacheRead;
	if (!request.miss) return;
	const cost = causes.find(({ group }) => group === "cache miss" || group === "compaction")?.cost ?? 0;
	const dollars = payment.isPriced ? cost : 0;
	history.misses.push({ ...request.miss, request: history.requests, recordId, dollars, isOurs: request.isOurMiss });
}

export function cacheHistoryOf({ sessionManager }: ExtensionContext): CacheHistory {
	const conversation = conversationOf(sessionManager);
	const progress = progressOf(conversation);
	for (const entry of conversation.entries.slice(progress.entriesRead)) {
		progress.entriesRead++;
		if (entry.type === "custom" && entry.customType === missRecords.name) progress.recordId = entry.id;
		const { charge } = progress.ledger.add(entry);
		if (!charge) continue;
		addRequest(progress.history, charge, progress.recordId);
		if (charge.request) progress.recordId = undefined;
	}
	return progress.history;
}
