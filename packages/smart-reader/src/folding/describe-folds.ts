// What folding has really saved in this conversation.
import { calculateContextTokens, type ExtensionContext } from "@earendil-works/pi-coding-agent";
import { roughTokens, sum } from "@pi-lean/core/budget";
import { type FileHistory, isLook } from "@pi-lean/core/files";
import { type Call, type Conversation, type Fold, foldOf, foldsIn, type Reply } from "@pi-lean/core/session";
import { formatCount, parsedAs, plural, textOf } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { RECALL_TOOL } from "../state/config.ts";
import { type Prices, pricesOf } from "./planning/prices.ts";

type Model = ExtensionContext["model"];

const Transformations = z.lazy(() =>
	z.array(z.object({ id: z.optional(z.unknown()), path: z.optional(z.unknown()), reason: z.optional(z.string()) })),
);

/** A provider reports the same dropped block on every later request. */
function droppedReasoning(replies: Reply[]): number {
	const dropped = replies
		.flatMap(({ message }) => message.diagnostics ?? [])
		.filter(({ type }) => type.endsWith("_input_transformations"))
		.flatMap(({ details }) => parsedAs(Transformations, details?.transformations) ?? [])
		.filter(({ reason = "" }) => /prefix.*mismatch/.test(reason));
	return new Set(dropped.map(({ id, path }) => id ?? path)).size;
}

function presentPrices({ replies }: Conversation, model: Model): Prices {
	const usage = replies.at(-1)?.message.usage;
	return pricesOf(model, usage ? calculateContextTokens(usage) : 0, usage);
}

/** How many requests after the reply with this number would have held the entry at `position`, but for a fold. */
function requestsWith(
	{ replies, compactions }: Conversation,
	position: number,
	afterReply: number,
	fold?: Fold,
): number {
	const compaction = compactions.find((each) => each.repliesBefore >= afterReply && each.keptFrom > position);
	const end = Math.min(compaction?.repliesBefore ?? replies.length, fold?.undoneBy?.repliesBefore ?? replies.length);
	return end - afterReply;
}

const tokensOf = ({ parts }: Fold): number => sum(parts.map(({ tokens }) => tokens));

/** What a fold has spared the requests since, less its cache miss. In input tokens at the list price. */
function balanceOf(conversation: Conversation, fold: Fold, { cached, uncached }: Prices): number {
	const spared = fold.parts.map(
		({ position, tokens }) => tokens * requestsWith(conversation, position, fold.repliesBefore, fold),
	);
	return sum(spared) * cached - fold.resent * (uncached - cached);
}

/** Each recall, and the first read of a file after each fold of it. */
function recoveriesIn(conversation: Conversation, { byFile }: FileHistory): Call[] {
	const rereads = [...byFile.values()].flatMap((events) => {
		const looks = events.filter(isLook);
		const folds = new Set(looks.flatMap(({ call }) => foldOf(conversation, call) ?? []));
		return [...folds].flatMap((fold) => looks.find(({ call }) => call.reply.position > fold.position)?.call ?? []);
	});
	return [...new Set([...rereads, ...conversation.answered.filter(({ tool }) => tool === RECALL_TOOL)])];
}

function costOfRecoveries(conversation: Conversation, calls: Call[], { cached, uncached, output }: Prices): number {
	// The calls of one reply share its request.
	const requests = [...new Set(calls.map(({ reply }) => reply.message.usage))].map((usage) =>
		usage ? calculateContextTokens(usage) * cached + usage.output * output : 0,
	);
	const results = calls.map((call) => {
		const { reply, result } = call;
		const foldedAfter = foldOf(conversation, call)?.repliesBefore ?? Number.POSITIVE_INFINITY;
		const sent = Math.min(requestsWith(conversation, reply.position, reply.number), foldedAfter - reply.number);
		return roughTokens(textOf(result?.message.content ?? ""), 1) * (uncached + cached * Math.max(0, sent - 1));
	});
	return sum([...requests, ...results]);
}

/** The lines for the status. */
export function describeFolds(conversation: Conversation, history: FileHistory, model: Model): string[] {
	const { all } = foldsIn(conversation);
	if (all.length === 0) return [];
	const [prices, recoveries] = [presentPrices(conversation, model), recoveriesIn(conversation, history)];
	const net =
		sum(all.map((fold) => balanceOf(conversation, fold, prices))) - costOfRecoveries(conversation, recoveries, prices);
	const standing = all.filter(({ undoneBy }) => !undoneBy);
	const misses = plural(all.filter(({ resent }) => resent > 0).length, "cache miss", "cache misses");
	const dropped = droppedReasoning(conversation.replies.slice(all[0]?.repliesBefore));
	return [
		`Folded: ${plural(sum(standing.map(({ calls }) => calls)), "call")}, ${formatCount(sum(standing.map(tokensOf)))} tokens`,
		`Net saving of folding: ${formatCount(Math.round(net))} input tokens' worth so far (estimate, after ${misses} and ${plural(recoveries.length, "re-read or recall", "re-reads and recalls")})`,
		`Reasoning dropped by the provider: ${dropped > 0 ? plural(dropped, "block") : "none reported"}`,
	];
}

/** A line for each fold, on when it has made up for its cache miss. */
export function describePayback(conversation: Conversation, model: Model): string[] {
	const prices = presentPrices(conversation, model);
	return foldsIn(conversation).all.map((fold, index) => {
		const requests = Math.ceil(
			(fold.resent * (prices.uncached - prices.cached)) / (Math.max(1, tokensOf(fold)) * prices.cached),
		);
		const left = requests - (conversation.replies.length - fold.repliesBefore);
		const paid = requests > 0 ? `It paid back after ${plural(requests, "request")}` : "It cost no cache miss";
		const state = fold.undoneBy
			? "It has been unfolded"
			: left > 0
				? `It pays back in ${plural(left, "more request")}`
				: paid;
		return `Fold ${index + 1}, after reply ${fold.repliesBefore}: ${plural(fold.calls, "call")}, ~${formatCount(tokensOf(fold))} tokens less in each request. ${state}.`;
	});
}
