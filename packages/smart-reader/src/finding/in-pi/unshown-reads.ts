import type { MessageEndEvent } from "@earendil-works/pi-coding-agent";
import { textOf } from "@pi-lean/core/text";

/**
 * pi lists each nested read on the result, and its compaction tells the model that those files were read. The index
 * also reads files that match but are not shown, such as refused ones, so the list could reveal a match. This keeps
 * only the reads of files that the answer names.
 */
export function withoutUnshownReads({ message }: MessageEndEvent) {
	if (message.role !== "toolResult" || message.toolName !== "smart_read" || !message.nestedCalls) return undefined;
	const text = textOf(message.content);
	const calls = message.nestedCalls.calls.filter(
		(call) => call.status === "ok" && text.includes(String(call.arguments?.path)),
	);
	return { message: { ...message, nestedCalls: { ...message.nestedCalls, calls } } };
}
