// What the context is made of, so that the cost of resending it can be shared out among its parts.
import { addTo, sum } from "../../text/index.ts";
import { scaleOfGrowth } from "../index.ts";
import { NO_ENTRY } from "./entry-tree.ts";
import type { LedgerStep, PromptPiece, ReplyStep } from "./step.ts";

/** The parts of the context that belong to no tool. Each has a space in its name, which a tool's name cannot have. */
export const PARTS = {
	standing: "standing prompt",
	words: "prompts and prose",
	reasoning: "earlier reasoning",
	summaries: "summaries and records",
};

export const isToolPart = (part: string): boolean => !part.includes(" ");

/** Estimated tokens, by the part of the context. */
type Sizes = ReadonlyMap<string, number>;
type Addition = [part: string, tokens: number];

/** A piece of the history. `at` is its entry's index, and `replyAt` that of the latest reply up to that entry. */
interface HistoryItem {
	at: number;
	replyAt: number;
	part: string;
	tokens: number;
	/** The item is the text that a fold put in the place of other items. */
	isFoldRecord?: boolean;
}

export interface ContextState {
	/** Linked lists, in one array that all branches append to. This branch's list ends at `lastItem`. */
	items: { item: HistoryItem; previous: number }[];
	lastItem: number;
	replyAt: number;
	/** `history` sums the items that requests now hold, and `fresh` the items added since the last request. */
	history: Sizes;
	fresh: Sizes;
	/** Replies up to the entry `through` are folded with their results. `entries` were folded one by one. */
	folded: { through: number; entries: ReadonlySet<number> };
	/** The "standing prompt", which is the system prompt and the tools: its size, and its pieces by name. */
	prompt: PromptPiece & { pieces: ReadonlyMap<string, PromptPiece> };
	/** From the first request: the provider's tokens for each estimated one, and the tokens beyond the history. */
	firstRequest?: { scale: number; beyondHistory: number };
	/** How much the requests have grown, as the provider counted and as estimated. */
	growth: { counted: number; estimated: number };
}

const NO_SIZES: Sizes = new Map();
const NOTHING_FOLDED: ContextState["folded"] = { through: NO_ENTRY, entries: new Set() };
const noHistory = () => ({ items: [], lastItem: NO_ENTRY, history: NO_SIZES });

export const emptyContext = (): ContextState => ({
	...noHistory(),
	replyAt: NO_ENTRY,
	fresh: NO_SIZES,
	folded: NOTHING_FOLDED,
	prompt: { tokens: 0, leanTokens: 0, pieces: new Map() },
	growth: { counted: 0, estimated: 0 },
});

export function tokensOf(sizes: Sizes): number {
	let total = 0;
	for (const tokens of sizes.values()) total += tokens;
	return total;
}

export const isDeclared = ({ prompt }: ContextState, tool: string): boolean =>
	Boolean(prompt.pieces.get(`tool ${tool}`)?.tokens);

export const scaleOf = ({ growth }: ContextState): number => scaleOfGrowth(growth);

/** Where the provider does not count reasoning, it is the output that the reply's text and calls do not account for. */
export function reasoningOf({ payment, thinking, prose, calls }: ReplyStep, context: ContextState): number {
	if (!payment || payment.reasoning || thinking === undefined) return payment?.reasoning ?? 0;
	const visible = scaleOf(context) * (prose + sum(calls.map(({ tokens }) => tokens)));
	return Math.min(payment.tokens.output, Math.max(thinking, payment.tokens.output - visible));
}

/** The new input that a step brings to the next request. */
export function additionsOf(step: LedgerStep, context: ContextState): Addition[] {
	if (step.type === "words") return [[PARTS.words, step.tokens]];
	if (step.type === "branch summary") return [[PARTS.summaries, step.tokens]];
	if (step.type === "result") return [[step.tool, step.tokens]];
	if (step.type !== "reply" || step.hasFailed) return [];
	// Reasoning is sent back only in a thinking block.
	const reasoning = step.thinking === undefined ? 0 : Math.max(step.thinking, reasoningOf(step, context));
	const calls = step.calls.map(({ tool, tokens }): Addition => [tool, tokens]);
	return [[PARTS.words, step.prose], [PARTS.reasoning, reasoning], ...calls];
}

function plus(sizes: Sizes, items: readonly HistoryItem[]): Sizes {
	// This is much faster than `new Map(sizes)`.
	const total = new Map<string, number>();
	for (const [part, tokens] of sizes) total.set(part, tokens);
	for (const { part, tokens } of items) addTo(total, part, tokens);
	return total;
}

const canBeFolded = (part: string): boolean => part !== PARTS.words && part !== PARTS.summaries;
const isFolded = ({ folded }: ContextState, { at, replyAt, part }: HistoryItem): boolean =>
	canBeFolded(part) && (replyAt <= folded.through || folded.entries.has(at));

function withItems(context: ContextState, added: readonly HistoryItem[]): ContextState {
	let { lastItem } = context;
	for (const item of added) lastItem = context.items.push({ item, previous: lastItem }) - 1;
	const sent = added.filter((item) => !isFolded(context, item));
	return { ...context, lastItem, history: plus(context.history, sent) };
}

/** The branch's items, oldest first. With `afterReply`, only those from the next reply on. */
function itemsOf({ items, lastItem }: ContextState, afterReply = Number.NEGATIVE_INFINITY): HistoryItem[] {
	const found: HistoryItem[] = [];
	for (let link = items[lastItem]; link && link.item.replyAt > afterReply; link = items[link.previous])
		found.push(link.item);
	return found.reverse();
}

const keepingOnly = (context: ContextState, isKept: (item: HistoryItem) => boolean): ContextState =>
	withItems({ ...context, ...noHistory() }, itemsOf(context).filter(isKept));

function afterFold(before: ContextState, step: LedgerStep & { type: "fold" }): ContextState {
	const through = Math.max(before.folded.through, step.through);
	const context = { ...before, folded: { through, entries: new Set([...before.folded.entries, ...step.entries]) } };
	const neverFolded = new Map([...before.history].filter(([part]) => !canBeFolded(part)));
	const stillWhole = itemsOf(context, through).filter((item) => canBeFolded(item.part) && !isFolded(context, item));
	// The record gets the position of the folded replies, so a compaction that drops those replies drops it too.
	const record = { at: step.through, replyAt: before.replyAt, part: PARTS.summaries, tokens: step.recordTokens };
	return withItems({ ...context, history: plus(neverFolded, stillWhole) }, [{ ...record, isFoldRecord: true }]);
}

function promptAfter({ prompt }: ContextState, step: LedgerStep & { type: "system" }): ContextState["prompt"] {
	const next = { ...prompt, tokens: prompt.tokens + step.unnamedTokens, pieces: new Map(prompt.pieces) };
	function replace(name: string, piece: PromptPiece): void {
		const old = next.pieces.get(name);
		next.tokens += piece.tokens - (old?.tokens ?? 0);
		next.leanTokens += piece.leanTokens - (old?.leanTokens ?? 0);
		next.pieces.set(name, piece);
	}
	for (const [name, piece] of step.sections) replace(`section ${name}`, piece);
	for (const [name, piece] of step.tools) replace(`tool ${name}`, piece);
	return next;
}

export function contextAfter(context: ContextState, step: LedgerStep, additions: Addition[], at: number): ContextState {
	if (step.type === "system") return { ...context, prompt: promptAfter(context, step) };
	if (step.type === "fold") return afterFold(context, step);
	if (step.type === "unfold")
		return keepingOnly({ ...context, folded: NOTHING_FOLDED }, ({ isFoldRecord }) => !isFoldRecord);
	const replyAt = step.type === "reply" ? at : context.replyAt;
	if (step.type === "compaction") {
		const isKept = (item: HistoryItem) =>
			item.at >= step.keptFrom || (step.carriesEntries && item.isFoldRecord === true);
		return withItems(keepingOnly(context, isKept), [{ at, replyAt, part: PARTS.summaries, tokens: step.tokens }]);
	}
	if (additions.length === 0 && replyAt === context.replyAt) return context;
	const items = additions.map(([part, tokens]) => ({ at, replyAt, part, tokens })).filter(({ tokens }) => tokens > 0);
	return withItems({ ...context, replyAt, fresh: plus(context.fresh, items) }, items);
}

function firstRequestOf({ firstRequest, prompt, history }: ContextState, sent: number) {
	if (firstRequest) return firstRequest;
	const scale = prompt.tokens > 0 ? sent / (prompt.tokens + tokensOf(history)) : 1;
	return { scale, beyondHistory: Math.max(0, sent - tokensOf(history)) };
}

/** `grownBy` is the provider's token count for `fresh`, or undefined if anything else changed the request's size. */
export function contextAfterRequest(context: ContextState, sent: number, grownBy: number | undefined): ContextState {
	const { counted, estimated } = context.growth;
	const growth =
		grownBy === undefined
			? context.growth
			: { counted: counted + grownBy, estimated: estimated + tokensOf(context.fresh) };
	return { ...context, fresh: NO_SIZES, firstRequest: firstRequestOf(context, sent), growth };
}

/** The standing prompt's part of `sent` tokens. Older sessions lack its text, so there `beyondHistory` stands in. */
export function standingTokens(context: ContextState, sent: number): number {
	const { scale, beyondHistory } = firstRequestOf(context, sent);
	return Math.min(sent, context.prompt.tokens > 0 ? context.prompt.tokens * scale : beyondHistory);
}

/** Each part's fraction of the `resent` tokens of a request. `standing` is the standing prompt's size in tokens. */
export function sharesOf({ history, fresh }: ContextState, standing: number, resent: number): Sizes {
	const shares = new Map([[PARTS.standing, 1]]);
	const resentOf = (part: string, tokens: number) => {
		const sentBefore = tokens - (fresh.get(part) ?? 0);
		// Less than a token is a rounding error.
		return sentBefore >= 1 ? sentBefore : 0;
	};
	let total = 0;
	for (const [part, tokens] of history) total += resentOf(part, tokens);
	if (total === 0 || standing >= resent) return shares;
	for (const [part, tokens] of history) shares.set(part, ((1 - standing / resent) * resentOf(part, tokens)) / total);
	return shares.set(PARTS.standing, standing / resent);
}
