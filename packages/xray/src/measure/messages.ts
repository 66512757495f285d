// The conversation's share of the request, by kind of message.

import type { Message } from "@earendil-works/pi-ai";
import { convertToLlm, type SessionProjection } from "@earendil-works/pi-coding-agent";
import { roughTokens, sum } from "@pi-lean/core/budget";
import { hasFailed } from "@pi-lean/core/session";
import { cutText, plural } from "@pi-lean/core/text";
import { apportion } from "./apportion.ts";
import { parent, type Row } from "./row.ts";

export type AgentMessage = SessionProjection["messages"][number];

const LARGEST = 5;
/** pi's own allowance. */
const IMAGE_TOKENS = 1200;
/** A message's role and separators. */
const FRAME_TOKENS = 3;
const SAMPLES = 48;
/** Up to this much over their estimate, the messages are taken to explain what the provider counted. */
const TOLERANCE = 1.3;
const MAX_LABEL_CHARS = 200;

const GROUPS: Record<string, string> = {
	user: "your prompts",
	assistant: "replies and tool calls",
	toolResult: "other tool results",
	bashExecution: "other tool results",
	compactionSummary: "summaries",
	branchSummary: "summaries",
};

interface Sent {
	message: AgentMessage;
	text: string;
	images: number;
}

export interface MessagePart {
	name: string;
	note?: string;
	tokens: number;
	text(): string;
}

function sentOf(message: AgentMessage, { content }: Message): Sent {
	const blocks = typeof content === "string" ? [{ type: "text" as const, text: content }] : content;
	const texts = blocks.map((block) => {
		if (block.type === "toolCall") return `${block.name} ${JSON.stringify(block.arguments)}`;
		if (block.type === "image") return `[${block.mimeType}]`;
		return block.type === "thinking" ? block.thinking : block.text;
	});
	return { message, text: texts.join("\n"), images: blocks.filter(({ type }) => type === "image").length };
}

const isFailedReply = (message: AgentMessage): boolean => message.role === "assistant" && hasFailed(message);

const allSent = (messages: AgentMessage[]): Sent[] =>
	messages.flatMap((message) =>
		message.role === "system" || isFailedReply(message)
			? []
			: convertToLlm([message]).map((converted) => sentOf(message, converted)),
	);

const joined = (sent: Sent[]): string => sent.map(({ text }) => text).join("\n");

const tokensOf = (sent: Sent[]): number =>
	roughTokens(joined(sent), SAMPLES) + sum(sent.map(({ images }) => FRAME_TOKENS + images * IMAGE_TOKENS));

export const estimateMessages = (messages: AgentMessage[]): number => tokensOf(allSent(messages));

/** A result's tool, with its command or path. */
function labelOf({ message }: Sent, messages: AgentMessage[]): string {
	if (message.role === "bashExecution") return `! ${message.command}`;
	if (message.role !== "toolResult") return message.role;
	const calls = messages
		.slice(0, messages.indexOf(message))
		.findLast((each) => each.role === "assistant")
		?.content.filter((block) => block.type === "toolCall");
	const args = calls?.find(({ id }) => id === message.toolCallId)?.arguments ?? {};
	const subject = args.command ?? args.path ?? args.paths ?? Object.values(args).find((arg) => typeof arg === "string");
	return `${message.toolName} ${[subject ?? ""].flat().join(" ")}`;
}

export function messageParts(messages: AgentMessage[], record?: AgentMessage): MessagePart[] {
	const sent = allSent(messages);
	// Bytes rank CJK and plain text alike, at almost no cost.
	const largest = sent
		.filter(({ message }) => GROUPS[message.role] === GROUPS.toolResult)
		.map((each) => ({ each, size: Buffer.byteLength(each.text) + 4 * IMAGE_TOKENS * each.images }))
		.sort((a, b) => b.size - a.size)
		.slice(0, LARGEST)
		.map(({ each }) => each);
	const groups = Map.groupBy(
		sent.filter((each) => !largest.includes(each)),
		({ message }) => (message === record ? "record of folded calls" : (GROUPS[message.role] ?? "extensions' messages")),
	);
	const part = (name: string, note: string, own: Sent[]) => ({
		name,
		note,
		tokens: tokensOf(own),
		text: () => joined(own),
	});
	const short = (label: string) =>
		cutText(
			label
				.slice(0, 2 * MAX_LABEL_CHARS)
				.replace(/\s+/g, " ")
				.trim(),
			MAX_LABEL_CHARS,
		);
	return [
		...largest.map((each) => part(short(labelOf(each, messages)), "result", [each])),
		...[...groups].map(([name, own]) => part(name, plural(own.length, "message"), own)),
	];
}

/** The messages' row, holding exactly `tokens`. */
export function messagesRow(parts: MessagePart[], tokens: number, scale: number, isEstimate: boolean): Row {
	const estimate = Math.round(scale * sum(parts.map((part) => part.tokens)));
	const explained = tokens > estimate * TOLERANCE ? estimate : tokens;
	const shares = apportion(
		explained,
		parts.map((part) => part.tokens),
	);
	const rows = parts.map((part, index): Row => ({ ...part, kind: "message", tokens: shares[index] ?? 0 }));
	const note = isEstimate
		? "what pi's estimate has over the rows"
		: "counted by the provider: hidden reasoning, images, framing";
	if (tokens > explained) rows.push({ name: "not attributed", kind: "message", note, tokens: tokens - explained });
	return parent({ name: "messages", kind: "message" }, rows);
}
