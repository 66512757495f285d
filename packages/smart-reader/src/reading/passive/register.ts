import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Feature } from "@pi-lean/core/ui";
import type { Runtime } from "../../state/runtime.ts";

const OUTLINING: Feature = { name: "outlining a read", ifItFails: "The model gets the file's text instead." };

/**
 * An outline must be made from what `read` finally delivers, so it waits until every extension's `tool_result` hook
 * has run, whatever the order of loading. The event after those hooks carries the very result that pi then draws and
 * stores, but not the call's arguments.
 */
export function registerPassiveMode(pi: ExtensionAPI, runtime: Runtime): void {
	/** The paths of the model's reads of a whole file that have not ended yet, by the call's id. */
	const wholeReads = new Map<string, string>();
	pi.on("tool_result", ({ toolName, toolCallId, parentToolCallId, input: { path, offset, limit } }) => {
		// A nested call's result goes to a program, which may well write it back to the file.
		const isModelsRead = toolName === "read" && parentToolCallId === undefined;
		if (isModelsRead && typeof path === "string" && (offset ?? limit ?? null) === null)
			wholeReads.set(toolCallId, path);
	});
	pi.on("tool_execution_end", async ({ toolCallId, result, isError }, ctx) => {
		const path = wholeReads.get(toolCallId);
		wholeReads.delete(toolCallId);
		if (path === undefined || isError) return;
		await runtime.failures.passively(OUTLINING, ctx, async () => {
			const { outlineRead } = await import("./outline-read.ts");
			const outlined = await outlineRead({ toolCallId, path, result }, ctx, runtime);
			if (outlined) Object.assign(result, outlined, { structuredContent: undefined });
		});
	});
}
