// Cuts the conversation into the smallest parts that xray shows: a call's arguments, its result, a prompt.
import type { AssistantMessage, Message, ToolCall } from "@earendil-works/pi-ai";
import { convertToLlm, type ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type AgentMessage, type Call, hasFailed, isVirtual, type Matched } from "@pi-lean/core/session";
import { cutToOneLine, stringsIn } from "@pi-lean/core/text";

const MAX_LABEL_CHARS = 200;

export const RECORD_GROUP = "record of folded calls";
const GROUPS: Record<string, string> = {
	user: "your prompts",
	bashExecution: "your ! commands",
	compactionSummary: "summaries",
	branchSummary: "summaries",
};

/** A call, or a message that is neither a call nor a result. */
export interface Item {
	group: string;
	name: string;
	noun: "call" | "message";
	/** Absent for a call that another extension has added to the request, since the session does not hold that call. */
	call?: Call;
}

export interface SentPart {
	item: Item;
	name: "arguments" | "result" | "reasoning" | "text";
	text: string;
	images: number;
}

const labelOf = (text: string): string => cutToOneLine(text, MAX_LABEL_CHARS);

/** A call's label: the tool's name, with the command or path. */
function nameOf({ name, arguments: args = {} }: ToolCall): string {
	const [subject] = [args.command, args.path, args.paths].map(stringsIn).filter(({ length }) => length > 0);
	return labelOf(`${name} ${(subject ?? stringsIn(args).slice(0, 1)).join(" ").trim() || JSON.stringify(args)}`);
}

function contentOf({ content }: Message): Pick<SentPart, "text" | "images"> {
	if (typeof content === "string") return { text: content, images: 0 };
	const texts = content.flatMap((block) =>
		block.type === "image" ? `[${block.mimeType}]` : "text" in block ? block.text : [],
	);
	return { text: texts.join("\n"), images: content.filter(({ type }) => type === "image").length };
}

/** pi drops thinking that came from another model. A virtual model may route to any model, so its thinking counts. */
const isSameModel = ({ provider, api, model: id }: AssistantMessage, model: ExtensionContext["model"]): boolean =>
	!model || isVirtual(model) || (provider === model.provider && api === model.api && id === model.id);

/** `recordResults` are the tool results that hold the record of folded calls. They and their calls form one item. */
export function sentParts(
	request: readonly Matched[],
	model: ExtensionContext["model"],
	recordResults: readonly AgentMessage[] = [],
): SentPart[] {
	const record: Item = { group: RECORD_GROUP, name: RECORD_GROUP, noun: "message" };
	const recordIds = new Set(
		recordResults.flatMap((message) => (message.role === "toolResult" ? message.toolCallId : [])),
	);
	const parts: SentPart[] = [];
	let awaitingResult: { id: string; item: Item }[] = [];

	function addReply(message: AssistantMessage, calls: readonly Call[]): void {
		const unmatched = new Set(calls);
		awaitingResult = [];
		for (const block of message.content.filter((each) => each.type === "toolCall")) {
			// A fold can cut the `|fc_…` suffix, which ties a call to its reasoning, from the call's id.
			const call = [...unmatched].find(({ id }) => id === block.id || id.startsWith(`${block.id}|`));
			if (call) unmatched.delete(call);
			const callItem: Item = { group: `${block.name} calls`, name: nameOf(block), noun: "call", call };
			const item = recordIds.has(block.id) ? record : callItem;
			awaitingResult.push({ id: block.id, item });
			parts.push({ item, name: "arguments", text: `${block.name} ${JSON.stringify(block.arguments)}`, images: 0 });
		}
		const { text } = contentOf(message);
		const prose: Item = { group: "replies", name: labelOf(text) || "a reply with no words", noun: "message" };
		if (text) parts.push({ item: prose, name: "text", text, images: 0 });
		const thinking = message.content.flatMap((block) => (block.type === "thinking" ? block.thinking : [])).join("\n");
		// Reasoning is counted with the reply's first call.
		if (thinking.trim() && isSameModel(message, model))
			parts.push({ item: awaitingResult[0]?.item ?? prose, name: "reasoning", text: thinking, images: 0 });
	}

	for (const { message, reply } of request) {
		if (message.role === "assistant") {
			if (!hasFailed(message)) addReply(message, reply?.calls ?? []);
		} else if (message.role === "toolResult") {
			const answered = awaitingResult.find(({ id }) => id === message.toolCallId);
			awaitingResult = awaitingResult.filter((each) => each !== answered);
			const orphan: Item = { group: `${message.toolName} calls`, name: "a result with no call", noun: "call" };
			parts.push({ item: answered?.item ?? orphan, name: "result", ...contentOf(message) });
		} else if (message.role !== "system") {
			const group = GROUPS[message.role] ?? "extensions' messages";
			for (const content of convertToLlm([message]).map(contentOf)) {
				const name = labelOf(message.role === "bashExecution" ? `! ${message.command}` : content.text);
				parts.push({ item: { group, name, noun: "message" }, name: "text", ...content });
			}
		}
	}
	return parts;
}
