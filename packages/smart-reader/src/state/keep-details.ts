import type { JsonObject } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/**
 * Returns the function that adds fields to the `details` of a call's result. They are put there at the last moment before
 * the result is stored. Any earlier, another extension could replace the `details`, which the write guard and folding need.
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
