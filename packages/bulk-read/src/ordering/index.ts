// Runs a reply that edits or writes in the order that it was written, so that the model can send its edits and their
// check together. By itself, pi runs all of a reply's calls at the same time.
import type { AgentSession, BuildSystemPromptOptions, ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { findSession } from "@pi-lean/core/pi-session";
import { ORDER_GUIDELINE } from "@pi-lean/core/session";
import { isEditOrWrite } from "@pi-lean/core/text";
import type { Failures, Feature } from "@pi-lean/core/ui";
import { skipAfterFailedChange } from "./skip-commands.ts";

const ORDERING: Feature = {
	name: "running calls in order",
	ifItFails: "A reply's calls run at the same time, as they do without it.",
};
const NEAREST_TEXT: Feature = {
	name: "finding the nearest text for a failed edit",
	ifItFails: "The model gets only pi's own error.",
};

/** Splits the active `edit` and `write` tools into pi's own and those that an extension has replaced. */
function editAndWriteTools(pi: ExtensionAPI): { builtIn: string[]; replaced: string[] } {
	const active = pi.getActiveTools().filter(isEditOrWrite);
	const all = pi.getAllTools();
	const isBuiltIn = (tool: string) =>
		all.some(({ name, sourceInfo }) => name === tool && sourceInfo.source === "builtin");
	return { builtIn: active.filter(isBuiltIn), replaced: active.filter((name) => !isBuiltIn(name)) };
}

/**
 * pi runs all of a reply's calls in order if any called tool is sequential. The extension API can mark a built-in tool
 * so only by registering a replacement. That would shadow the `edit` of a later extension, or of a program that embeds
 * pi, and could send an edit meant for a sandbox to the local disk. So the session's own tool is changed.
 */
function markSequential(session: AgentSession, toolName: string): void {
	const tool = session.agent.state.tools.find(({ name }) => name === toolName);
	// The definition is marked too, since pi remakes the tool from it whenever an extension registers a tool.
	for (const each of [tool, session.getToolDefinition(toolName)]) if (each) each.executionMode = "sequential";
}

function withdrawGuideline({ toolGuidelines = {} }: BuildSystemPromptOptions): void {
	if (toolGuidelines.bulk_read)
		toolGuidelines.bulk_read = toolGuidelines.bulk_read.filter((guideline) => guideline !== ORDER_GUIDELINE);
}

export function orderCalls(pi: ExtensionAPI, failures: Failures, isOn: () => boolean): void {
	const passivelyIfOn: Failures["passively"] = async (...args) => (isOn() ? failures.passively(...args) : undefined);
	/** The model has been told, in the prompt of this run, that its calls run in order. */
	let isOrderPromised = false;

	/** Returns whether every reply that edits or writes will run in order. */
	function markTools(): boolean {
		const { builtIn, replaced } = editAndWriteTools(pi);
		const session = findSession(pi);
		// Once the prompt has promised order, a tool that an extension replaces during the run is marked too.
		for (const name of isOrderPromised ? [...builtIn, ...replaced] : builtIn) markSequential(session, name);
		return builtIn.length > 0 && replaced.length === 0;
	}

	// The guideline is declared with bulk_read, so that pi-xray can tell whose it is. Here it is withdrawn if it would be
	// untrue, and added if bulk_read is inactive. pi prints a repeated guideline only once.
	pi.on("before_agent_start", async ({ systemPromptOptions }, ctx) => {
		// Reset first, since `markTools` reads it.
		isOrderPromised = false;
		isOrderPromised = (await passivelyIfOn(ORDERING, ctx, markTools)) ?? false;
		if (isOrderPromised) systemPromptOptions.promptGuidelines?.push(ORDER_GUIDELINE);
		else withdrawGuideline(systemPromptOptions);
	});
	pi.on("turn_start", async (_event, ctx) => void (await passivelyIfOn(ORDERING, ctx, markTools)));
	pi.on("tool_call", (event, ctx) => passivelyIfOn(ORDERING, ctx, () => skipAfterFailedChange(event, ctx)));
	pi.on("tool_result", (event, ctx) => {
		// The result of a script's call is the script's data, and is never rewritten.
		if (event.toolName !== "edit" || !event.isError || event.parentToolCallId !== undefined) return undefined;
		return passivelyIfOn(NEAREST_TEXT, ctx, async () => {
			if (!editAndWriteTools(pi).builtIn.includes("edit")) return undefined;
			const toolContext = findSession(pi).extensionRunner.createToolContext(event.toolCallId, ctx.signal);
			return (await import("./explain-failed-edit.ts")).explainFailedEdit(event, pi, toolContext);
		});
	});
}
