// A request as text for a player to read, and a player's reply as a message.
import {
	type AssistantMessage,
	fauxAssistantMessage,
	fauxText,
	fauxToolCall,
	getSystemMessageText,
	type Message,
	renderSystemMessageUpdate,
	type SystemMessage,
} from "@earendil-works/pi-ai";
import { messageOf } from "@pi-lean/core/text";
import * as z from "zod";

/** With the lines around it, a page stays under the 30,000 characters at which many shell tools cut their output. */
const PAGE_CHARS = 28_000;

const REPLY_FORM = '{"text": "...", "calls": [{"tool": "NAME", "arguments": {...}}]}';

const Reply = z.strictObject({
	text: z.string().default(""),
	calls: z.array(z.strictObject({ tool: z.string(), arguments: z.record(z.string(), z.json()) })).default([]),
});

const titled = (title: string, body: string): string => `======== ${title} ========\n${body}`;

function renderSystem(message: SystemMessage, isFirst: boolean): string {
	const { toolsAdded = [], toolsRemoved = [] } = message;
	const declarations = toolsAdded.map(({ name, description, parameters }) =>
		JSON.stringify({ name, description, parameters }),
	);
	return [
		titled("system", isFirst ? getSystemMessageText(message) : renderSystemMessageUpdate(message)),
		...(declarations.length > 0 ? [titled(isFirst ? "tools" : "tools added", declarations.join("\n"))] : []),
		...(toolsRemoved.length > 0 ? [titled("tools removed", toolsRemoved.map(({ name }) => name).join("\n"))] : []),
	].join("\n");
}

export function renderMessage(message: Message, index: number): string {
	if (message.role === "system") return renderSystem(message, index === 0);
	const blocks = typeof message.content === "string" ? [fauxText(message.content)] : message.content;
	const lines = blocks.flatMap((block) => {
		if (block.type === "toolCall") return `[call] ${block.name} ${JSON.stringify(block.arguments)}`;
		if (block.type === "image") return "[an image, which cannot be shown here]";
		return block.type === "text" ? block.text : [];
	});
	const title =
		message.role === "toolResult" ? `${message.isError ? "error" : "result"} of ${message.toolName}` : message.role;
	return titled(title, lines.join("\n"));
}

/** Pages end at a line break, unless one line is longer than a page. */
export function splitIntoPages(text: string): string[] {
	const pages: string[] = [];
	let rest = text;
	while (rest.length > PAGE_CHARS) {
		const fullPage = rest.slice(0, PAGE_CHARS).replace(/[\uD800-\uDBFF]$/, "");
		const page = fullPage.slice(0, fullPage.lastIndexOf("\n") + 1) || fullPage;
		pages.push(page);
		rest = rest.slice(page.length);
	}
	return [...pages, rest];
}

export function parseReply(json: string): AssistantMessage {
	try {
		const { text, calls } = Reply.parse(JSON.parse(json));
		if (!text && calls.length === 0) throw new Error("it has neither text nor calls");
		const content = [
			...(text ? [fauxText(text)] : []),
			...calls.map((call) => fauxToolCall(call.tool, call.arguments)),
		];
		return fauxAssistantMessage(content, { stopReason: calls.length > 0 ? "toolUse" : "stop" });
	} catch (error) {
		const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
		throw new Error(`The reply was not sent: ${cause}\nSend it again as ${REPLY_FORM}`);
	}
}
