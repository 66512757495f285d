// Plays a recording through the real pi: a scripted model gives the recorded replies, and tools the recorded results.

import { mock } from "node:test";
import {
	type AssistantMessage,
	contentText,
	type FauxResponseFactory,
	fauxAssistantMessage,
	type ImageContent,
	type Message,
	type ToolResultMessage,
} from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { cacheRulesFor, sentOf } from "@pi-lean/core/cost";
import { savedIn } from "@pi-lean/core/cost/ledger";
import {
	cacheLostBetween,
	callsIn,
	createMeter,
	type ExtraTurn,
	findLost,
	measureRecording,
	RECOVERY_OUTPUT_TOKENS,
	recordedTokens,
	recoveryTurn,
	type Sizes,
	sourcesIn,
	type Totals,
} from "@pi-lean/core/cost/simulation";
import { hasFailed } from "@pi-lean/core/session";
import { type PiOptions, startPi } from "../harness/index.ts";
import { countTokens } from "../tokens.ts";
import { blocksOfRequest, markedBlocksOfRequest } from "./blocks.ts";
import { type CacheKind, MODELS, modelCost, pricesAt, roundedUsage, USUAL_CACHED_PRICE } from "./providers.ts";
import { DEFAULT_TOOLS, recordedTool } from "./recorded-tools.ts";
import { OWN_TOOLS } from "./recording.ts";

const WINDOW = 1_000_000;
const NO_USAGE = fauxAssistantMessage("").usage;
/** The meter simulates cache warming by the recording's clock, so pi's own warming is off. */
const SETTINGS = { compaction: { enabled: false }, retry: { enabled: false }, cacheWarming: "off" };
/** One token. */
const PADDING = " pad";

export interface Replayed extends Totals {
	/** The tokens of the first request, and of the largest. */
	first: number;
	peak: number;
	/** The recorded replies that were played, and the turns that had to be added to them. */
	replies: number;
	recoveries: number;
	/** The dollars that pi-lean itself says that it saved, from the session alone. */
	claimed: number;
}

export interface ReplayOptions extends Pick<PiOptions, "packages" | "agentFiles"> {
	cache?: CacheKind;
	/** The price of a cached token, which the scripted model states as its own. */
	cachedPrice?: number;
	/** Gets each request, with the recorded reply that follows it. */
	onRequest?(request: Message[], reply: AssistantMessage): void;
}

/** A recording with what is known of its sizes. `padding` is how many tokens its system prompt had beyond pi's. */
export interface Measured {
	messages: Message[];
	sizes: Sizes;
	padding: number;
}

export async function measure(recording: Message[]): Promise<Measured> {
	const sizes = measureRecording(recording, countTokens);
	const messages = recording.map((message) => (message.role === "assistant" ? sizes.withReasoning(message) : message));
	const firstReply = messages.find((message) => message.role === "assistant");
	const { first } = await replay({ messages, sizes, padding: 0 }, {}, 1);
	const missing = (firstReply ? sentOf(recordedTokens(firstReply)) : 0) - first;
	return { messages, sizes, padding: Math.max(0, Math.round(missing / sizes.scale)) };
}

/** The writes of the last reply that went through when they were recorded, and were refused this time. */
function refusedWritesTurn(request: Message[], recorded: ToolResultMessage[]): ExtraTurn | undefined {
	const last = request.findLast((message) => message.role === "assistant");
	const failed = request
		.slice(last ? request.indexOf(last) : 0)
		.flatMap((each) => (each.role === "toolResult" && each.isError ? each.toolCallId : []));
	const results = recorded.filter(
		({ toolName, isError, toolCallId }) => toolName === "write" && !isError && failed.includes(toolCallId),
	);
	const calls = last ? callsIn(last).filter(({ id }) => results.some(({ toolCallId }) => toolCallId === id)) : [];
	return calls.length > 0 ? { reply: fauxAssistantMessage(calls, { stopReason: "toolUse" }), results } : undefined;
}

/** `packages` are loaded beside the recorded tools. */
export async function replay(
	{ messages: recording, sizes, padding }: Measured,
	options: ReplayOptions = {},
	maxReplies = Number.POSITIVE_INFINITY,
): Promise<Replayed> {
	const { packages, agentFiles, cache = "marked", cachedPrice = USUAL_CACHED_PRICE } = options;
	const prices = pricesAt(cachedPrice);
	const rules = cacheRulesFor(MODELS[cache].id);
	const meter = createMeter(rules);
	const left = [...recording];
	/** Moves pi's clock on to a recorded message, and notes the warming that pi would have done meanwhile. */
	function advanceTo({ timestamp }: Message): void {
		for (const { time, tokens } of meter.warmUntil(timestamp)) {
			mock.timers.setTime(time);
			const usage = roundedUsage({ input: 0, output: 0, cacheRead: tokens, cacheWrite: 0 }, prices);
			const { provider, id } = pi.model.getModel();
			pi.session.sessionManager.appendUsage("cache_warm", provider, id, usage);
		}
		if (timestamp > Date.now()) mock.timers.setTime(timestamp);
	}
	function takeWhile<M extends Message>(isWanted: (message: Message) => message is M): M[] {
		const end = left.findIndex((message) => !isWanted(message));
		return left.splice(0, end === -1 ? left.length : end).filter(isWanted);
	}
	function takePrompt(): [text: string, images: ImageContent[]] {
		const prompts = takeWhile((message) => message.role === "user");
		const contents = prompts.map(({ content }) => content);
		prompts.forEach(advanceTo);
		const blocks = contents.flatMap((content) => (typeof content === "string" ? [] : content));
		// A reply that follows no prompt was a retry, or an extension's doing.
		const text = contents.map((content) => contentText(content)).join("\n\n") || "Continue.";
		return [text, blocks.filter((block) => block.type === "image")];
	}
	let results: ToolResultMessage[] = [];
	function resultOf(id: string): ToolResultMessage | undefined {
		const result = results.find(({ toolCallId }) => toolCallId === id);
		if (result) advanceTo(result);
		return result;
	}
	let usage: Partial<AssistantMessage["usage"]> = {};

	const called = recording.flatMap((message) => (message.role === "assistant" ? callsIn(message) : []));
	const names = [...new Set([...DEFAULT_TOOLS, ...called.map(({ name }) => name)])];
	function recordedWorld(api: ExtensionAPI): void {
		for (const name of names) api.registerTool(recordedTool(name, resultOf));
		api.on("message_end", ({ message }) => {
			if (message.role === "assistant") return { message: { ...message, usage: { ...message.usage, ...usage } } };
			if (message.role !== "toolResult" || !contentText(message.content).startsWith("Validation failed")) return;
			// The tool took other arguments when this was recorded.
			const { content = message.content, isError = true } = resultOf(message.toolCallId) ?? {};
			return { message: { ...message, content, isError } };
		});
	}
	const pi = await startPi({
		extensions: [recordedWorld],
		packages,
		tools: [...names, ...OWN_TOOLS],
		contextWindow: WINDOW,
		model: { ...MODELS[cache], reasoning: true, cost: modelCost(prices) },
		agentFiles: {
			"settings.json": JSON.stringify(SETTINGS),
			"APPEND_SYSTEM.md": PADDING.repeat(padding),
			...agentFiles,
		},
	});
	const counts = { replies: 0, recoveries: 0, first: 0, peak: 0 };
	let lastReply: AssistantMessage | undefined;
	let failure: unknown;
	const sources: string[] = [];
	/** Each recorded reply gets at most one extra turn of each kind before it. */
	let extraTurnsLeft = { rewrite: true, recovery: true };
	function extraTurnBefore(next: AssistantMessage, request: Message[]): ExtraTurn | undefined {
		const rewrite = extraTurnsLeft.rewrite ? refusedWritesTurn(request, results) : undefined;
		extraTurnsLeft.rewrite = false;
		if (rewrite || !extraTurnsLeft.recovery || hasFailed(next)) return rewrite;
		extraTurnsLeft.recovery = false;
		const places = findLost(next, request, sources);
		return places.length > 0 ? recoveryTurn(places, fauxAssistantMessage(""), counts.recoveries) : undefined;
	}
	const answer: FauxResponseFactory = async (context, streamOptions, _state, model) => {
		const request = [...context.messages];
		const [next] = left;
		// A reply that only ends the run is no part of the recording, and costs nothing.
		usage = NO_USAGE;
		if (next?.role !== "assistant" || counts.replies >= maxReplies) return fauxAssistantMessage("");
		// A recorded cache miss applies to the first request for this reply, which may be an extra turn's request.
		const lost = extraTurnsLeft.rewrite ? cacheLostBetween(lastReply, next) : undefined;
		const extra = extraTurnBefore(next, request);
		const blocks =
			cache === "marked"
				? await markedBlocksOfRequest(model, context, streamOptions, sizes)
				: blocksOfRequest(request, sizes);
		const isRecovery = extra?.reply.usage.output === RECOVERY_OUTPUT_TOKENS;
		const output = isRecovery ? [{ text: "", tokens: RECOVERY_OUTPUT_TOKENS }] : sizes.blocksOf(extra?.reply ?? next);
		const tokens = meter.charge({ ...blocks, reply: output, time: Date.now(), lost });
		usage = roundedUsage(tokens, prices);
		counts.first ||= sentOf(tokens);
		counts.peak = Math.max(counts.peak, sentOf(tokens));
		if (extra) {
			counts.recoveries++;
			results = extra.results;
			return extra.reply;
		}
		options.onRequest?.(request, next);
		counts.replies++;
		lastReply = next;
		const startedAt = Date.now();
		advanceTo(next);
		extraTurnsLeft = { rewrite: true, recovery: true };
		left.shift();
		results = takeWhile((message) => message.role === "toolResult");
		sources.push(...[next, ...results].flatMap(sourcesIn));
		const { content, stopReason } = next;
		// Esc ends a run without the hook that follows an ordinary end.
		if (stopReason === "aborted") void pi.session.abort();
		const goesOn = callsIn(next).length > 0 && !["aborted", "error"].includes(stopReason);
		if (goesOn && left[0]?.role === "user") await pi.session.steer(...takePrompt());
		return fauxAssistantMessage(content, { stopReason, timestamp: startedAt });
	};
	// pi would take an error here for the provider's, and go on.
	const reply: FauxResponseFactory = async (...args) => {
		pi.model.appendResponses([reply]);
		try {
			return await answer(...args);
		} catch (error) {
			failure = error;
			throw error;
		}
	};
	try {
		mock.timers.enable({ apis: ["Date"], now: recording[0]?.timestamp });
		pi.model.setResponses([reply]);
		takeWhile((message) => message.role === "toolResult");
		while (counts.replies < maxReplies && left.some(({ role }) => role === "assistant")) {
			const [text, images] = takePrompt();
			await pi.session.prompt(text, { images, expandPromptTemplates: false });
			if (failure) throw failure;
		}
		return { ...meter.totals, ...counts, claimed: savedIn(pi.session.sessionManager).cost };
	} finally {
		mock.timers.reset();
		pi.close();
	}
}
