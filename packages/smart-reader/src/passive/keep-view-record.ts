import type { MessageEndEvent } from "@earendil-works/pi-coding-agent";
import { viewsIn } from "@pi-lean/core/files";
import { fieldsOf } from "@pi-lean/core/text";
import type { Runtime } from "../state/runtime.ts";

/**
 * A later extension can replace the `details` of a result, and with them the record that it is an outline. This puts
 * the record back before the result is stored, since the write guard depends on it.
 */
export function keepViewRecord({ message }: MessageEndEvent, { viewRecords }: Runtime) {
	if (message.role !== "toolResult") return undefined;
	const record = viewRecords.get(message.toolCallId);
	viewRecords.delete(message.toolCallId);
	if (!record || message.toolName !== "read" || viewsIn(message.details).length > 0) return undefined;
	return { message: { ...message, details: { ...fieldsOf(message.details), ...record } } };
}
