import { fieldsOf } from "@pi-lean/core/text";
import type { Feature } from "@pi-lean/core/ui";
import { keepDetails } from "../../state/keep-details.ts";
import type { Services } from "../../state/services.ts";

const OUTLINING: Feature = { name: "outlining a read", ifItFails: "The model gets the file's text instead." };

/**
 * An outline must be made from what `read` finally delivers, after every extension's `tool_result` hook has run.
 * `tool_execution_end` comes after those hooks and carries the result that pi then draws and stores. It lacks the
 * call's arguments, so those are noted at `tool_result`.
 */
export function registerPassiveMode(services: Services): void {
	const { pi, failures } = services;
	const addToDetails = keepDetails(pi);
	/** The paths of the model's reads of a whole file that have not ended yet, by the call's id. */
	const wholeReads = new Map<string, string>();
	pi.on("tool_result", ({ toolName, toolCallId, parentToolCallId, input: { path, offset, limit } }) => {
		// A nested call's result goes to a script or a tool, which might write an outline back to the file.
		const isModelsRead = toolName === "read" && parentToolCallId === undefined;
		const isWhole = (offset ?? limit ?? null) === null;
		if (isModelsRead && isWhole && typeof path === "string") wholeReads.set(toolCallId, path);
	});
	pi.on("tool_execution_end", async ({ toolCallId, result, isError }, ctx) => {
		const path = wholeReads.get(toolCallId);
		wholeReads.delete(toolCallId);
		if (path === undefined || isError) return;
		await failures.passively(OUTLINING, ctx, async () => {
			const { outlineRead } = await import("./outline-read.ts");
			const outlined = await outlineRead(path, result, ctx, services);
			if (!outlined) return;
			const { content, record: ownDetails } = outlined;
			// pi would draw "truncated" under the outline, which itself says what it lacks. Other extensions' details stay.
			const { truncation: _, ...details } = fieldsOf(result.details);
			Object.assign(result, { content, details: { ...details, ...ownDetails }, structuredContent: undefined });
			addToDetails(toolCallId, ownDetails);
		});
	});
}
