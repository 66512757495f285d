import {
	type FauxProviderHandle,
	type FauxResponseStep,
	fauxAssistantMessage,
	fauxProvider,
	fauxToolCall,
	type Message,
	type ToolCall,
	type ToolResultMessage,
} from "@earendil-works/pi-ai";

export type Call = [tool: string, args: ToolCall["arguments"]];

/** One reply of the model: tool calls, which pi runs side by side, or text. */
export type Turn = Call[] | string;

/** A tool result as it stood in a request to the model. */
export interface SentResult {
	tool: string;
	text: string;
	isError: boolean;
	details: unknown;
}

/** The name of the real model that the scripted one stands in for. The scripted replies carry this name too. */
export interface ModelName {
	api?: string;
	id?: string;
}

/** The successful result of a call, for a session that is written by hand. */
export const resultFor = ({ id, name }: ToolCall, text: string, timestamp = 0): ToolResultMessage => ({
	role: "toolResult",
	toolCallId: id,
	toolName: name,
	content: [{ type: "text", text }],
	isError: false,
	timestamp,
});

export const SCRIPTED = { provider: "scripted", id: "scripted-model" };

export const createScriptedModel = (
	contextWindow = 10_000_000,
	{ api, id = SCRIPTED.id }: ModelName = {},
): FauxProviderHandle =>
	fauxProvider({
		api,
		provider: SCRIPTED.provider,
		models: [{ id, name: "Scripted model (not an AI)", contextWindow, input: ["text", "image"] }],
		tokenSize: { min: 4096, max: 4096 },
	});

/** The model's replies for these turns, plus "Done." unless the last turn is text. `onRequest` gets each request. */
export function repliesFor(
	turns: readonly Turn[],
	onRequest: (messages: Message[], level: string) => void,
): FauxResponseStep[] {
	return (typeof turns.at(-1) === "string" ? turns : [...turns, "Done."]).map((turn) => (context, options) => {
		onRequest(context.messages, options?.reasoning ?? "off");
		if (typeof turn === "string") return fauxAssistantMessage(turn);
		const calls = turn.map(([tool, args]) => fauxToolCall(tool, args));
		return fauxAssistantMessage(calls, { stopReason: "toolUse" });
	});
}

/** The results that a request carries after its last user message. */
export function resultsIn(request: readonly Message[] = []): SentResult[] {
	return request.slice(request.findLastIndex(({ role }) => role === "user")).flatMap((message) => {
		if (message.role !== "toolResult") return [];
		const text = message.content
			.map((block) => (block.type === "text" ? block.text : `<${block.mimeType}>`))
			.join("\n");
		return [{ tool: message.toolName, text, isError: message.isError, details: message.details }];
	});
}
