// Replays one stretch (see read-recording.ts) twice, as recorded and with folding, and prices both the same way.
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { AssistantMessage, Message } from "@earendil-works/pi-ai";
import { type ByKind, type CacheRules, type Prices, RESERVED_TOKENS, roughTokens, sentOf } from "@pi-lean/core/cost";
import {
	type CacheBlock,
	cacheLostBetween,
	costOfTotals,
	createMeter,
	findLost,
	measureRecording,
	RECOVERY_OUTPUT_TOKENS,
	recoveryTurn,
	type Sizes,
	sourcesIn,
} from "@pi-lean/core/cost/simulation";
import {
	type AgentMessage,
	addEntry,
	emptyConversation,
	foldEntries,
	hasFailed,
	type Matched,
} from "@pi-lean/core/session";
import type { Config } from "../../state/config.ts";
import { blockFor, type Circumstances, decideFor, requestOf } from "../planning/plan-fold.ts";
import type { Recorded } from "./read-recording.ts";
import { DECLARATION_TOKENS, standingTokensOf } from "./standing-prompt.ts";

/** Inside pi the screen must not stall, so the replay pauses this often. */
const WORK_MS = 20;

interface Setup {
	config: Config;
	cwd: string;
	window: number;
	rules: CacheRules;
	prices: Prices;
	tiers: readonly Tier[];
}

/** The prices of a whole request that has more tokens than `above`. */
export interface Tier {
	above: number;
	prices: Prices;
}

const pricesAt = ({ prices, tiers }: Setup, tokens: number): Prices =>
	tiers.findLast(({ above }) => tokens > above)?.prices ?? prices;

function meterFor(setup: Setup) {
	return createMeter(setup.rules, (tokens) => {
		const weightOf = (kind: keyof Prices) => pricesAt(setup, tokens)[kind] / setup.prices[kind] || 1;
		return { cached: weightOf("cached"), uncached: weightOf("uncached"), output: weightOf("output") };
	});
}

const isSent = (message: AgentMessage): message is Message =>
	["user", "assistant", "toolResult"].includes(message.role);

/** The request's blocks, with cache markers at the last message and at `markedIds`, as in a real request. */
function blocksOfRequest(messages: readonly Message[], markedIds: readonly string[], sizes: Sizes): CacheBlock[] {
	return messages.flatMap((message, index) => {
		const isMarked =
			index === messages.length - 1 || (message.role === "toolResult" && markedIds.includes(message.toolCallId));
		return isMarked ? sizes.blocksOf(message).map((block) => ({ ...block, isMarked })) : sizes.blocksOf(message);
	});
}

/** The conversation as it would be with folding. */
function createFoldedConversation(setup: Setup) {
	const { config, cwd, window, tiers } = setup;
	const conversation = emptyConversation(cwd);
	const matched: Matched[] = [];
	const newIds = () => ({ id: `${conversation.entries.length}`, parentId: null, timestamp: "" });
	const circumstances: Omit<Circumstances, "isCacheCold"> = {
		config,
		skills: [],
		window: { size: window, limit: window - RESERVED_TOKENS },
		tiers: tiers.map(({ above }) => above),
		pricesAt: (tokens) => pricesAt(setup, tokens),
		isPriced: true,
		isLocal: false,
	};
	return {
		add(message: Message): void {
			addEntry(conversation, { type: "message", message, ...newIds() });
			const reply = message.role === "user" ? undefined : conversation.replies.at(-1);
			matched.push({ message, reply, call: message.role === "toolResult" ? conversation.answered.at(-1) : undefined });
		},
		nextRequest(isCacheCold: boolean) {
			const now = { ...circumstances, isCacheCold };
			const request = requestOf(conversation, matched);
			const decision = config.enabled ? decideFor(request, now) : undefined;
			const block = decision && blockFor(request, decision.turns, now)?.block;
			if (block) addEntry(conversation, { type: "custom", customType: foldEntries.name, data: block, ...newIds() });
			const { messages, blockEnds } = block ? requestOf(conversation, matched) : request;
			return { messages: messages.filter(isSent), markedIds: blockEnds.slice(-2), hasFolded: block !== undefined };
		},
	};
}

const withUsage = (reply: AssistantMessage, tokens: ByKind, timestamp: number): AssistantMessage => ({
	...reply,
	timestamp,
	usage: { ...reply.usage, ...tokens, reasoning: undefined, totalTokens: sentOf(tokens) + tokens.output },
});

/** The costs `plain` and `folded` are in the unit of the prices. */
export async function replayStretch(stretch: readonly Recorded[], setup: Setup) {
	const recorded = stretch.filter(({ message }) => message.role !== "system");
	const recordedMessages = recorded.map(({ message }) => message);
	const sizes = measureRecording(recordedMessages, roughTokens);
	const standingTokens = standingTokensOf(recorded, sizes);
	const plainMeter = meterFor(setup);
	const foldedMeter = meterFor(setup);
	const folded = createFoldedConversation(setup);
	const plain: Message[] = [];
	/** The results and arguments so far, from which a recovery fetches its text. */
	const sources: string[] = [];
	const counts = { folds: 0, recoveries: 0 };
	let lastReply: AssistantMessage | undefined;
	let cacheUsedAt = Number.NEGATIVE_INFINITY;

	/** Charges both meters for the reply's request. Returns the reply with the usage that it would have with folding. */
	function play(reply: AssistantMessage, time: number): AssistantMessage {
		// The system prompt and the tools, as one block. Its text is the model's name, so each model gets its own cache.
		const standingOf = (tokens: number): CacheBlock[] => [{ text: reply.model, tokens, isMarked: true }];
		const lostFromCache = cacheLostBetween(lastReply, reply);
		const output = sizes.blocksOf(reply);
		const plainRequest = { standing: standingOf(standingTokens), messages: blocksOfRequest(plain, [], sizes), time };
		plainMeter.charge({ ...plainRequest, reply: output, lost: lostFromCache });

		cacheUsedAt = foldedMeter.warmUntil(time).at(-1)?.time ?? cacheUsedAt;
		const standing = standingOf(standingTokens + DECLARATION_TOKENS * sizes.scale);
		/** If the reply needed text that a fold has taken, a recovery turn fetches that first, and this tries again. */
		function send(isFirstTry: boolean): ByKind {
			const isCold = time - cacheUsedAt > setup.rules.lifetimeMs || (isFirstTry && lastReply?.model !== reply.model);
			const { messages, markedIds, hasFolded } = folded.nextRequest(isCold);
			counts.folds += Number(hasFolded);
			cacheUsedAt = time;
			const blocks = blocksOfRequest(messages, markedIds, sizes);
			const request = { standing, messages: blocks, time, lost: isFirstTry ? lostFromCache : undefined };
			const toRecover = isFirstTry && counts.folds > 0 && !hasFailed(reply) ? findLost(reply, messages, sources) : [];
			if (toRecover.length === 0) return foldedMeter.charge({ ...request, reply: output });
			const recovery = recoveryTurn(toRecover, reply, ++counts.recoveries);
			const tokens = foldedMeter.charge({ ...request, reply: [{ text: "", tokens: RECOVERY_OUTPUT_TOKENS }] });
			for (const message of [withUsage(recovery.reply, tokens, time), ...recovery.results]) folded.add(message);
			return send(false);
		}
		const answered = withUsage(reply, send(true), time);
		lastReply = reply;
		return answered;
	}

	let time = 0;
	let pauseAt = performance.now() + WORK_MS;
	for (const { message: stored, isPlayed } of recorded) {
		const message = stored.role === "assistant" ? sizes.withReasoning(stored) : stored;
		folded.add(message.role === "assistant" && isPlayed ? play(message, time) : message);
		plain.push(message);
		sources.push(...sourcesIn(message));
		time = Math.max(time, message.timestamp || 0);
		if (performance.now() < pauseAt) continue;
		await yieldToEventLoop();
		pauseAt = performance.now() + WORK_MS;
	}
	return {
		plain: costOfTotals(plainMeter.totals, setup.prices),
		folded: costOfTotals(foldedMeter.totals, setup.prices),
		...counts,
	};
}
