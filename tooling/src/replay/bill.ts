// What a conversation costs, in input tokens at the list price. docs/benchmarks.md gives the rules.
import { contentText, getCurrentSystemMessage, getSystemMessageText, type Message } from "@earendil-works/pi-ai";
import { sum } from "@pi-lean/core/budget";
import { countTokens } from "../tokens.ts";
import { callsIn } from "./recording.ts";

export const PRICES = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 };
const RECOVERY_OUTPUT_TOKENS = 80;
const RECOVERY_LINES = 60;
const IMAGE_TOKENS = 1200;

const isFailed = (message: Message): boolean =>
	message.role === "assistant" && ["error", "aborted"].includes(message.stopReason);

function textOf({ content }: Message): string {
	if (typeof content === "string") return content;
	const texts = content.map((block) => {
		if (block.type === "toolCall") return `${block.name} ${JSON.stringify(block.arguments)}`;
		if (block.type === "image") return " image".repeat(IMAGE_TOKENS);
		return block.type === "thinking" ? block.thinking : block.text;
	});
	return texts.join("\n");
}

/** The texts that an `edit` call replaces, in pi's present and earlier form. */
function replacedBy(args: Record<string, unknown>): string[] {
	const edits = [args, ...(Array.isArray(args.edits) ? args.edits : [])];
	return edits.flatMap((edit) => (typeof edit?.oldText === "string" ? edit.oldText : []));
}

/** `recorded` gives a call's result as it was recorded. */
export function createBill(recorded: (callId: string) => Message | undefined) {
	const totals = { cost: 0, requests: 0, peak: 0, recoveries: 0 };
	const counted = new Map<string, number>();
	const tokensOf = (texts: string[]) =>
		sum(texts.map((text) => counted.get(text) ?? counted.set(text, countTokens(text)).get(text) ?? 0));
	/** What reads have returned of each file, latest first. */
	const read = new Map<unknown, string[][]>();
	/** Recovered lines, by the number of messages before them. */
	const recovered = new Map<number, string[]>();
	let previous: string[] = [];

	function partsOf(request: Message[]): string[] {
		const system = getCurrentSystemMessage(request);
		const messages = request.filter(({ role }) => role !== "system");
		return [
			JSON.stringify(system?.toolsAdded ?? []),
			system ? getSystemMessageText(system) : "",
			...messages.flatMap((message, index) => [
				isFailed(message) ? "" : textOf(message),
				...(recovered.get(index + 1) ?? []),
			]),
		];
	}

	function send(parts: string[], output: number) {
		const differing = parts.findIndex((part, index) => part !== previous[index]);
		const cacheRead = tokensOf(parts.slice(0, differing === -1 ? parts.length : differing));
		const cacheWrite = tokensOf(parts) - cacheRead;
		totals.cost += cacheRead * PRICES.cacheRead + cacheWrite * PRICES.cacheWrite + output * PRICES.output;
		totals.peak = Math.max(totals.peak, cacheRead + cacheWrite);
		previous = parts;
		return { input: 0, cacheRead, cacheWrite, output, totalTokens: cacheRead + cacheWrite + output };
	}

	/** The lines around the first one that a read returned and the request does not show, if there is one. */
	function lostFrom(oldText: string, path: unknown, parts: string[]): string | undefined {
		for (const line of oldText.split("\n").map((each) => each.trim())) {
			const lines = line ? read.get(path)?.find((each) => each.some((one) => one.trim() === line)) : undefined;
			// The model's own calls show text too, as JSON.
			const escaped = JSON.stringify(line).slice(1, -1);
			if (!lines || parts.some((part) => part.includes(line) || part.includes(escaped))) continue;
			const from = Math.max(0, lines.findIndex((one) => one.trim() === line) - RECOVERY_LINES / 2);
			return lines.slice(from, from + RECOVERY_LINES).join("\n");
		}
		return undefined;
	}

	function recover(request: Message[], text: string): void {
		send(partsOf(request), RECOVERY_OUTPUT_TOKENS);
		const at = request.filter(({ role }) => role !== "system").length;
		recovered.set(at, [...(recovered.get(at) ?? []), text]);
		totals.recoveries++;
	}

	return {
		totals,
		/** Charges a request and its reply, and returns the usage that a provider would report. */
		charge(request: Message[], reply: Message) {
			const calls = reply.role === "assistant" && !isFailed(reply) ? callsIn(reply) : [];
			// A write that the guard refused would be followed by a read of the file, which the recording lacks.
			for (const result of request.slice(request.findLastIndex(({ role }) => role === "assistant"))) {
				if (result.role !== "toolResult" || !contentText(result.content).startsWith("Not written:")) continue;
				const [write] = request.flatMap((each) =>
					each.role === "assistant" ? callsIn(each).filter(({ id }) => id === result.toolCallId) : [],
				);
				recover(request, read.get(write?.arguments.path)?.[0]?.join("\n") ?? "");
			}
			for (const { name, arguments: args } of calls) {
				const lost = (name === "edit" ? replacedBy(args) : []).map((text) =>
					lostFrom(text, args.path, partsOf(request)),
				);
				if (lost.some(Boolean)) recover(request, [...new Set(lost)].filter(Boolean).join("\n"));
			}
			for (const { id, name, arguments: args } of calls) {
				const result = name === "read" ? recorded(id) : undefined;
				if (result) read.set(args.path, [textOf(result).split("\n"), ...(read.get(args.path) ?? [])]);
			}
			totals.requests++;
			return send(partsOf(request), tokensOf([textOf(reply)]));
		},
	};
}
