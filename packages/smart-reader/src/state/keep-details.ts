import type { JsonObject } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/**
 * Returns a function that adds fields to the `details` of a call's result. The fields are added just before the result
 * is stored, since another extension could replace the `details` until then, and the write guard and folding need them.
 */
export function keepDetails(pi: ExtensionAPI): (toolCallId: string, fields: JsonObject) => void {
	const waiting = new Map<string, JsonObject>();
	pi.on("message_end", ({ message }) => {
		if (message.role !== "toolResult") return undefined;
		const fields = waiting.get(message.toolCallId);
		waiting.delete(message.toolCallId);
		const others = typeof message.details === "object" && !Array.isArray(message.details) ? message.details : {};
		return fields && { message: { ...message, details: { ...others, ...fields } } };
	});
	return (toolCallId, fields) => void waiting.set(toolCallId, fields);
}
