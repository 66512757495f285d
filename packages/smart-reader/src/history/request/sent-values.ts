// What is sent of some messages, as one flat list. Checking thousands of messages against such a list is much quicker
// than against other messages, which lie scattered in memory. The list also stays as it is if they are changed in place.

import type { AssistantMessage, ImageContent } from "@earendil-works/pi-ai";
import type { AgentMessage } from "@pi-lean/core/session";
import { isRecord } from "@pi-lean/core/text";

/** Texts, numbers, flags and keys, between marks that say where each thing starts and ends. */
export type SentValues = readonly unknown[];

const [LIST, OBJECT, CALL, END] = [Symbol("list"), Symbol("object"), Symbol("call"), Symbol("end")];
const [RESULT, REPLY, PROMPT, CUSTOM] = [Symbol("result"), Symbol("reply"), Symbol("prompt"), Symbol("custom")];

type Part = AssistantMessage["content"][number] | ImageContent;
type Visitor = (value: unknown) => void;

function visitAll(value: unknown, visit: Visitor): void {
	if (Array.isArray(value)) {
		visit(LIST);
		for (const item of value) visitAll(item, visit);
		visit(END);
	} else if (isRecord(value)) {
		visit(OBJECT);
		for (const key in value) {
			visit(key);
			visitAll(value[key], visit);
		}
		visit(END);
	} else {
		visit(value);
	}
}

/** Nearly every part is text or a call. Taking their few fields by name is much quicker than going through all. */
function visitPart(part: Part, visit: Visitor): void {
	if (part.type === "text") {
		visit(part.text);
	} else if (part.type === "toolCall") {
		visit(CALL);
		visit(part.id);
		visit(part.name);
		visitAll(part.arguments, visit);
	} else {
		visitAll(part, visit);
	}
}

function visitContent(mark: symbol, content: string | Part[], visit: Visitor): void {
	visit(mark);
	if (Array.isArray(content)) for (const part of content) visitPart(part, visit);
	else visit(content);
	visit(END);
}

/** A message's `details` and `usage` are not sent. */
function visitMessage(message: AgentMessage, visit: Visitor): void {
	if (message.role === "toolResult") visitContent(RESULT, message.content, visit);
	else if (message.role === "assistant") visitContent(REPLY, message.content, visit);
	else if (message.role === "user") visitContent(PROMPT, message.content, visit);
	else if (message.role === "custom") visitContent(CUSTOM, message.content, visit);
	else visitAll(message, visit);
}

export function sentValuesOf(messages: readonly AgentMessage[]): SentValues {
	const values: unknown[] = [];
	const add = (value: unknown) => values.push(value);
	for (const message of messages) visitMessage(message, add);
	return values;
}

/** Whether `sentValuesOf(messages)` would be `values`. */
export function hasSentValues(messages: readonly AgentMessage[], values: SentValues): boolean {
	let compared = 0;
	let isSame = true;
	function compare(value: unknown): void {
		isSame &&= value === values[compared++];
	}
	for (const message of messages) visitMessage(message, compare);
	return isSame && compared === values.length;
}
