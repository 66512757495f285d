// A conversation's context as it would be with folding. The decision and the record's entries are the extension's own.
import type { Message } from "@earendil-works/pi-ai";
import type { Prices } from "@pi-lean/core/cost";
import { addEntry, emptyConversation, foldEntries, hasFailed, type Matched } from "@pi-lean/core/session";
import { sum, textOf } from "@pi-lean/core/text";
import type { Config } from "../../state/config.ts";
import { decideFold, thresholdFor } from "../planning/decide-fold.ts";
import { describeTurns, turnsIn } from "../planning/survey.ts";
import type { Keeping } from "../record/entries/choose-whole.ts";
import { makeBlock } from "../record/make-block.ts";
import { tokensOf } from "./count-tokens.ts";

/** pi's default `reserveTokens`. */
const RESERVED_TOKENS = 16_384;

export interface Setup {
	config: Config;
	keeping: Keeping;
	window: number;
}

export interface FoldedContext {
	add(message: Message): void;
	/** The blocks of the record and then the messages that are not folded. */
	messages(): Message[];
	/** Folds if it is time. `standing` is the size of the prompt and the tools. */
	foldIfDue(standing: number, prices: Prices, isCacheCold: boolean): boolean;
}

type Held = Matched & { message: Message };

const userMessage = (text: string): Message => ({ role: "user", content: text, timestamp: 0 });

/** What a fold keeps word for word. */
const wordsIn = ({ message }: Held): string[] =>
	message.role === "user" || (message.role === "assistant" && !hasFailed(message)) ? [textOf(message.content)] : [];

export function createFoldedContext({ config, keeping, window }: Setup): FoldedContext {
	const conversation = emptyConversation();
	const place = () => ({ id: `${conversation.entries.length}`, parentId: null, timestamp: "" });
	const record: Message[] = [];
	let closing: Message[] = [];
	let rest: Held[] = [];
	const messages = () => [...record, ...closing, ...rest.map(({ message }) => message)];
	const sizes = new Map<Matched["message"], number>();
	const tokensIn = (some: readonly Matched["message"][]) => sum(some.map((message) => sizes.get(message) ?? 0));

	function fold(count: number): boolean {
		const turns = turnsIn(rest);
		const replies = turns.slice(0, count).map(({ reply }) => reply);
		const block = makeBlock(conversation, replies, keeping);
		if (!block) return false;
		const end = rest.findIndex(({ reply }) => reply === turns[count]?.reply);
		const lines = [
			record.length > 0 ? block.heading : block.opening,
			...rest.slice(0, end).flatMap(wordsIn),
			...block.entries.map(({ text }) => text),
		];
		record.push(userMessage(lines.join("\n")));
		closing = [userMessage(block.closing)];
		rest = rest.slice(end);
		const data = { ...block, tokens: 0, resent: 0 };
		addEntry(conversation, { type: "custom", customType: foldEntries.name, data, ...place() });
		return true;
	}

	return {
		messages,
		add(message) {
			addEntry(conversation, { type: "message", message, ...place() });
			sizes.set(message, tokensOf(message));
			rest.push({ message, reply: message.role === "user" ? undefined : conversation.replies.at(-1) });
		},
		foldIfDue(standing, prices, isCacheCold) {
			const limit = window - RESERVED_TOKENS;
			const decision = decideFold({
				replies: describeTurns(conversation, turnsIn(rest), keeping, { tokensIn, scale: 1 }),
				repliesSoFar: conversation.replies.length,
				tokens: standing + sum(messages().map(tokensOf)),
				alsoResent: 0,
				pricesAt: () => prices,
				isCacheCold,
				recallsPerFold: 0,
				threshold: thresholdFor(config.foldAtPercent, window, limit),
				limit,
				foldsEarly: config.foldEarly,
			});
			return decision !== undefined && fold(decision.replies);
		},
	};
}
