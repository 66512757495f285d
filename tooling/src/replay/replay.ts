// Plays a recording through the real pi: a scripted model gives the recorded replies, and tools the recorded results.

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
import { savedIn } from "@pi-lean/core/cost/ledger";
import { callsIn, type ExtraTurn, findLost, recoveryTurn, sourcesIn } from "@pi-lean/core/cost/simulation";
import { hasFailed } from "@pi-lean/core/session";
import { type PiOptions, startPi } from "../harness/index.ts";
import { createBill, pricesAt, TOKENS_PER_PRICE, type Tokens } from "./bill.ts";
import type { createCounter } from "./blocks.ts";
import { DEFAULT_TOOLS, recordedTool } from "./recorded-tools.ts";
import { OWN_TOOLS } from "./recording.ts";

const WINDOW = 200_000;
const NO_USAGE = fauxAssistantMessage("").usage;
const SETTINGS = { compaction: { enabled: false }, retry: { enabled: false } };

export interface Totals extends Tokens {
	/** The largest request. */
	peak: number;
	/** The recorded replies that were played, and the turns that had to be added to them. */
	replies: number;
	recoveries: number;
	/** What pi-lean itself says that it saved, from the session alone. */
	claimed: number;
}

interface ReplayOptions extends Pick<PiOptions, "packages" | "agentFiles"> {
	/** The price of a cached token, which the scripted model states as its own. */
	cacheRead?: number;
	countTokens?: ReturnType<typeof createCounter>;
	/** Gets each request, with the recorded reply that follows it. */
	onRequest?(request: Message[], reply: AssistantMessage): void;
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
export async function replay(recording: Message[], options: ReplayOptions = {}): Promise<Totals> {
	const { packages, agentFiles, cacheRead = 0.1 } = options;
	const left = [...recording];
	function takeWhile<M extends Message>(isWanted: (message: Message) => message is M): M[] {
		const end = left.findIndex((message) => !isWanted(message));
		return left.splice(0, end === -1 ? left.length : end).filter(isWanted);
	}
	function takePrompt(): [text: string, images: ImageContent[]] {
		const contents = takeWhile((message) => message.role === "user").map(({ content }) => content);
		const blocks = contents.flatMap((content) => (typeof content === "string" ? [] : content));
		// A reply that follows no prompt was a retry, or an extension's doing.
		const text = contents.map((content) => contentText(content)).join("\n\n") || "Continue.";
		return [text, blocks.filter((block) => block.type === "image")];
	}
	let results: ToolResultMessage[] = [];
	const resultOf = (id: string) => results.find(({ toolCallId }) => toolCallId === id);
	const bill = createBill(options.countTokens, cacheRead);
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
		model: { cost: pricesAt(cacheRead) },
		agentFiles: { "settings.json": JSON.stringify(SETTINGS), ...agentFiles },
	});
	const counts = { replies: 0, recoveries: 0 };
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
	const reply: FauxResponseFactory = async ({ messages }) => {
		pi.model.appendResponses([reply]);
		const [request, [next]] = [[...messages], left];
		// A reply that only ends the run is no part of the recording, and costs nothing.
		usage = NO_USAGE;
		if (next?.role !== "assistant") return fauxAssistantMessage("");
		const extra = extraTurnBefore(next, request);
		usage = bill.charge(request, extra?.reply ?? next);
		if (extra) {
			counts.recoveries++;
			results = extra.results;
			return extra.reply;
		}
		options.onRequest?.(request, next);
		counts.replies++;
		extraTurnsLeft = { rewrite: true, recovery: true };
		left.shift();
		results = takeWhile((message) => message.role === "toolResult");
		sources.push(...[next, ...results].flatMap(sourcesIn));
		const { content, stopReason } = next;
		// Esc ends a run without the hook that follows an ordinary end.
		if (stopReason === "aborted") void pi.session.abort();
		const goesOn = callsIn(next).length > 0 && !["aborted", "error"].includes(stopReason);
		if (goesOn && left[0]?.role === "user") await pi.session.steer(...takePrompt());
		return fauxAssistantMessage(content, { stopReason });
	};
	try {
		pi.model.setResponses([reply]);
		takeWhile((message) => message.role === "toolResult");
		while (left.some(({ role }) => role === "assistant")) {
			const [text, images] = takePrompt();
			await pi.session.prompt(text, { images, expandPromptTemplates: false });
		}
		return { ...bill.totals, ...counts, claimed: savedIn(pi.session.sessionManager).cost * TOKENS_PER_PRICE };
	} finally {
		pi.close();
	}
}
