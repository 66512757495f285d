// What the context is made of at a point on a branch, so that the cost of resending it can be shared out.
import { sum } from "../../text/index.ts";
import type { FoldStep, StandingPiece, SystemStep } from "./step.ts";

/** The parts of the context that are no tool's. Each has a space in its name, which a tool's name cannot have. */
export const PARTS = {
	standing: "standing prompt",
	words: "prompts and prose",
	reasoning: "earlier reasoning",
	summaries: "summaries and records",
};

export const isToolPart = (part: string): boolean => !part.includes(" ");

interface Item {
	/** The index of its entry, and of the reply that it belongs to. */
	at: number;
	replyAt: number;
	part: string;
	tokens: number;
	isFolded?: boolean;
	/** It is the text that a fold put in the place of others. */
	isRecord?: boolean;
}

export interface ContextParts {
	items: Item[];
	/** The estimated tokens of the items that are sent, by part. */
	history: Map<string, number>;
	sections: Map<string, StandingPiece>;
	tools: Map<string, StandingPiece>;
	/** The sums over those two. */
	standing: StandingPiece;
	/** From the first request: the provider's tokens for each estimated one, and what it held beyond its messages. */
	first?: { scale: number; unexplained: number };
}

export const emptyContext = (): ContextParts => ({
	items: [],
	history: new Map(),
	sections: new Map(),
	tools: new Map(),
	standing: { tokens: 0, ours: 0 },
});

function count({ history }: ContextParts, { part, tokens, isFolded }: Item): void {
	if (!isFolded && tokens > 0) history.set(part, (history.get(part) ?? 0) + tokens);
}

export function addItem(context: ContextParts, item: Item): void {
	context.items.push(item);
	count(context, item);
}

const historyTokens = ({ history }: ContextParts): number => sum([...history.values()]);

/** Counts the history afresh, and returns by how many tokens it has shrunk. */
function keepOnly(context: ContextParts, isKept: (item: Item) => boolean): number {
	const before = historyTokens(context);
	context.items = context.items.filter(isKept);
	context.history.clear();
	for (const item of context.items) count(context, item);
	return before - historyTokens(context);
}

export function changeStanding(context: ContextParts, { sections, tools }: SystemStep): void {
	for (const [name, piece] of sections) context.sections.set(name, piece);
	for (const [name, piece] of tools) context.tools.set(name, piece);
	const pieces = [...context.sections.values(), ...context.tools.values()];
	context.standing = { tokens: sum(pieces.map(({ tokens }) => tokens)), ours: sum(pieces.map(({ ours }) => ours)) };
}

export function foldItems(
	context: ContextParts,
	{ through = -1, results, recordTokens }: FoldStep,
	at: number,
): number {
	for (const item of context.items) {
		const staysWhole = item.part === PARTS.words || item.part === PARTS.summaries;
		item.isFolded ||= !staysWhole && (item.replyAt <= through || results.includes(item.at));
	}
	// It stands where the folded replies did, so a compaction that takes those takes it too.
	context.items.push({ at: through, replyAt: at, part: PARTS.summaries, tokens: recordTokens, isRecord: true });
	return keepOnly(context, () => true);
}

export function unfoldItems(context: ContextParts): number {
	for (const item of context.items) item.isFolded = false;
	return keepOnly(context, ({ isRecord }) => !isRecord);
}

export const dropItemsBefore = (context: ContextParts, keptFrom: number): number =>
	keepOnly(context, ({ at }) => at >= keptFrom);

/** The standing prompt's part of a request of `sent` tokens. Older sessions do not hold the prompt's text. */
export function standingTokens(context: ContextParts, sent: number): number {
	const { standing } = context;
	context.first ??= {
		scale: standing.tokens > 0 ? sent / (standing.tokens + historyTokens(context)) : 1,
		unexplained: Math.max(0, sent - historyTokens(context)),
	};
	return Math.min(sent, standing.tokens > 0 ? standing.tokens * context.first.scale : context.first.unexplained);
}

/** The share that each part has in `resent` tokens. `fresh` is the estimated size of what is sent for the first time. */
export function sharesOf(
	{ history }: ContextParts,
	fresh: ReadonlyMap<string, number>,
	standing: number,
	resent: number,
): [part: string, share: number][] {
	const old = [...history].map(([part, tokens]): [string, number] => [part, tokens - (fresh.get(part) ?? 0)]);
	const parts = old.filter(([, tokens]) => tokens >= 1);
	const total = sum(parts.map(([, tokens]) => tokens));
	if (total === 0 || standing >= resent) return [[PARTS.standing, 1]];
	const historyShare = 1 - standing / resent;
	const shares = parts.map(([part, tokens]): [string, number] => [part, (historyShare * tokens) / total]);
	return [[PARTS.standing, 1 - historyShare], ...shares];
}
