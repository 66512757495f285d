// The turn that a replay adds where a recorded reply needed text that its request no longer showed.
import type { AssistantMessage, ToolCall, ToolResultMessage } from "@earendil-works/pi-ai";

export const RECOVERY_OUTPUT_TOKENS = 80;

/** A turn that the recording lacks, and the results that its calls get. */
export interface ExtraTurn {
	reply: AssistantMessage;
	results: ToolResultMessage[];
}

/** A made-up turn that fetches the `excerpts`, with a reply based on `template`. `number` makes its call id unique. */
export function recoveryTurn(excerpts: string[], template: AssistantMessage, number: number): ExtraTurn {
	const id = `recovery_${number}`;
	const call: ToolCall = { type: "toolCall", id, name: "bash", arguments: { command: "look again" } };
	const usage = { ...template.usage, output: RECOVERY_OUTPUT_TOKENS, reasoning: 0 };
	const content = [{ type: "text" as const, text: excerpts.join("\n\n") }];
	return {
		reply: { ...template, content: [call], stopReason: "toolUse", usage },
		results: [{ role: "toolResult", toolCallId: call.id, toolName: call.name, content, isError: false, timestamp: 0 }],
	};
}
