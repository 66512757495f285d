// Why the prompt cache missed. Each miss gets a record in the session, which `/xray cache` and the cost ledger read.
import type { AssistantMessage } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { MISS_NOISE_TOKENS, sentOf } from "@pi-lean/core/cost";
import { forcedPrompt } from "@pi-lean/core/inventory";
import { conversationOf, missRecords } from "@pi-lean/core/session";
import { type Feature, trackFailures } from "@pi-lean/core/ui";
import { showColdCache } from "./cold-footer.ts";
import type { MissDetails, SentRequest } from "./explain-miss.ts";
import { traceRequests } from "./trace-request.ts";

const WATCHING: Feature = { name: "watching the prompt cache", ifItFails: "Some misses will have no known cause." };

/** By the id of each miss's record, for the misses since xray was loaded. */
export type DetailsOfMisses = ReadonlyMap<string, MissDetails>;

/** The model's listed price for a cached token as a share of its input price, if caching is cheaper at all. */
function cachedShareOf({ provider, model }: AssistantMessage, { modelRegistry }: ExtensionContext): number | undefined {
	const { input = 0, cacheRead = 0 } = modelRegistry.find(provider, model)?.cost ?? {};
	return cacheRead > 0 && cacheRead < input ? cacheRead / input : undefined;
}

export function watchCache(pi: ExtensionAPI, loadedTools: () => readonly string[]): DetailsOfMisses {
	const failures = trackFailures("xray");
	const takeTrace = traceRequests(pi, (error, ctx) => failures.report(WATCHING, ctx, error));
	const detailsByRecord = new Map<string, MissDetails>();
	let last: SentRequest | undefined;
	let hasNewMiss = false;

	/** pi stores the reply after `message_end`, so the miss's record comes just before the reply in the session. */
	async function recordIfMissed(reply: AssistantMessage, ctx: ExtensionContext): Promise<void> {
		const trace = takeTrace();
		const { usage, model } = reply;
		const tokens = sentOf(usage);
		if (!(tokens > 0)) return;
		const earlier = last;
		last = { trace, forcedPrompt: forcedPrompt(ctx), model, tokens, usage, loadedTools: loadedTools() };
		if (earlier?.model !== model) return;
		const missedTokens = Math.min(earlier.tokens, tokens) - usage.cacheRead;
		if (missedTokens <= MISS_NOISE_TOKENS) return;
		// A model that has no cache loses nothing by missing it.
		const cachedShare = cachedShareOf(reply, ctx);
		const usedCache = ({ usage }: AssistantMessage) => usage.cacheRead + usage.cacheWrite > 0;
		const hasUsedCache = () =>
			usedCache(reply) ||
			conversationOf(ctx.sessionManager).replies.some(({ message }) => message.model === model && usedCache(message));
		if (cachedShare === undefined && !hasUsedCache()) return;

		const later = last;
		const explanation = (await import("./explain-miss.ts")).explainMiss(earlier, later, pi);
		if (!explanation) return;
		missRecords.append(pi, { version: 1, ...explanation.cause, cachedShare });
		if (explanation.details) detailsByRecord.set(ctx.sessionManager.getLeafId() ?? "", explanation.details);
		hasNewMiss = true;
	}

	async function warnAfterNewMiss(_event: unknown, ctx: ExtensionContext): Promise<void> {
		if (!hasNewMiss) return;
		hasNewMiss = false;
		await failures.passively(WATCHING, ctx, async () => (await import("./warn.ts")).warnOfRecurringMisses(pi, ctx));
	}

	pi.on("message_end", async ({ message }, ctx) => {
		if (message.role === "assistant") await failures.passively(WATCHING, ctx, () => recordIfMissed(message, ctx));
	});
	// The reply is in the session by the time of either event.
	pi.on("turn_start", warnAfterNewMiss);
	pi.on("agent_end", warnAfterNewMiss);
	// The last request was on another branch, so its differences from the next one are nobody's fault.
	pi.on("session_tree", () => {
		last = undefined;
	});
	showColdCache(pi, failures);
	return detailsByRecord;
}
