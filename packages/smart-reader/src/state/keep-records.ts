import type { MessageEndEvent } from "@earendil-works/pi-coding-agent";
import type { Runtime } from "./runtime.ts";

/**
 * Puts our record of a call in its result's `details`, at the last moment before that is stored. Any earlier, another
 * extension could replace the `details`, and the write guard and the record of a fold depend on it.
 */
export function keepRecords({ message }: MessageEndEvent, { records }: Runtime) {
	if (message.role !== "toolResult") return undefined;
	const record = records.get(message.toolCallId);
	records.delete(message.toolCallId);
	const others = typeof message.details === "object" && !Array.isArray(message.details) ? message.details : {};
	return record && { message: { ...message, details: { ...others, ...record } } };
}
