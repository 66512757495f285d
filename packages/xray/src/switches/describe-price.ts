// What a change in the middle of a conversation costs, and after how many requests its saving has repaid that cost.
import { priceOfChange } from "@pi-lean/core/cost";
import { isSchema } from "@pi-lean/core/inventory";
import { formatCount, formatDollars, pluralWithCommas, shortCount, sum } from "@pi-lean/core/text";
import type { Report } from "../measure/build-report.ts";
import { flatten, type Row, tokensOf } from "../measure/row.ts";
import type { Effect } from "./describe-effect.ts";

/** About the size of the note that stands for a folded call. */
const NOTE_TOKENS = 80;

/** The fewest tokens that folding these calls removes. Only results are counted, since the arguments may stay. */
export function tokensFreedBy(calls: readonly Row[]): number {
	const results = calls.map(({ children }) => children?.find(({ name }) => name === "result")?.tokens ?? 0);
	return sum(results.map((tokens) => Math.max(0, tokens - NOTE_TOKENS)));
}

/** The tokens from the first changed place on, which miss the cache. A request holds tools, prompt, then messages. */
function tokensInvalidated({ firstChangedPart }: Effect, folded: readonly Row[], report: Report): number {
	const { total, pieces, messages, price } = report;
	if (firstChangedPart === "tools") return total;
	if (firstChangedPart === "prompt") return total - tokensOf(pieces.filter(isSchema));
	if (folded.length === 0) return 0;
	if (price.missesAllMessages) return messages.tokens;
	const firstFolded = Math.min(...folded.map(({ call = 0 }) => call));
	const earlierCalls = flatten([messages]).filter(({ call }) => call !== undefined && call < firstFolded);
	return messages.tokens - tokensOf(earlierCalls);
}

function describeMiss(effect: Effect, folded: readonly Row[], report: Report): string {
	const { cached, uncached, isInDollars, cache } = report.price;
	const invalidated = tokensInvalidated(effect, folded, report);
	if (cache === "empty" || (invalidated === 0 && !effect.isAppended)) return "";
	if (invalidated === 0) return "This model keeps its prompt cache through the change.";
	if (cache === "cold") return "The prompt cache is cold, so the change costs nothing now.";
	if (cache === "lost") return "An earlier change has cost the prompt cache already, so this one adds nothing.";
	if (uncached <= cached) return "This model has no cheaper cache to lose.";
	const saved = effect.savedNow + tokensFreedBy(folded);
	const missed = Math.max(0, invalidated - Math.max(0, saved));
	const { cost, paybackRequests } = priceOfChange({ missedTokens: missed, savedTokens: saved }, report.price);
	const amount = isInDollars ? formatDollars(cost) : `as much as ${shortCount(Math.round(cost))} input tokens`;
	const requests = Math.max(1, paybackRequests);
	const payback = saved > 0 ? ` That pays back after ${pluralWithCommas(requests, "request")}.` : "";
	return `The cache miss on ${formatCount(missed)} tokens costs ${amount}.${payback}`;
}

/** Whether the provider would refuse every request of this conversation after the change. */
export const mustWaitForNextConversation = ({ firstChangedPart }: Effect, { price }: Report): boolean =>
	firstChangedPart !== undefined && price.reasoning === "refused";

/** Empty where there is nothing to say, as before the first reply. `folded` are the calls that are to be folded. */
export function describePrice(effect: Effect, folded: readonly Row[], report: Report): string {
	if (mustWaitForNextConversation(effect, report))
		return "This model refuses a conversation whose tools or prompt change after it has reasoned, so this waits for the next one.";
	const voidsReasoning = effect.firstChangedPart !== undefined && report.price.reasoning === "dropped";
	return `${describeMiss(effect, folded, report)}${voidsReasoning ? " The model loses its earlier reasoning." : ""}`;
}
