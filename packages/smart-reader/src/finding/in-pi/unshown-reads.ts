import type { MessageEndEvent } from "@earendil-works/pi-coding-agent";
import { textOf } from "@pi-lean/core/text";

/**
 * pi notes each nested read on the result, and its compaction tells the model that those files were read. But the index
 * also asks `read` about files that it then does not show, and a file that it asked about is one that matched. So only
 * the reads of the files that the answer names stay noted.
 */
export function withoutUnshownReads({ message }: MessageEndEvent) {
	if (message.role !== "toolResult" || message.toolName !== "smart_read" || !message.nestedCalls) return undefined;
	const text = textOf(message.content);
	const calls = message.nestedCalls.calls.filter(
		(call) => call.status === "ok" && text.includes(String(call.arguments?.path)),
	);
	return { message: { ...message, nestedCalls: { ...message.nestedCalls, calls } } };
}
