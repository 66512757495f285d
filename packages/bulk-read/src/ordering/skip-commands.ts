// After a failed edit or write, the later commands of the same reply do not run: they would check, commit or deploy a
// change that was not made.
import type { ExtensionContext, ToolCallEvent, ToolCallEventResult } from "@earendil-works/pi-coding-agent";
import { conversationOf, runningCall } from "@pi-lean/core/session";
import { cutText, fieldsOf, isEditOrWrite, printable } from "@pi-lean/core/text";

const MAX_PATH_CHARS = 200;

function runsCommands({ toolName, input }: ToolCallEvent): boolean {
	const { command, cmd } = fieldsOf(input);
	return toolName === "codemode" || typeof (command ?? cmd) === "string";
}

/** For pi's `tool_call` event. Works only if the reply's calls run in order, so that earlier calls have results. */
export function skipAfterFailedChange(event: ToolCallEvent, ctx: ExtensionContext): ToolCallEventResult | undefined {
	if (event.parentToolCallId !== undefined || !runsCommands(event)) return undefined;
	const calls = runningCall(conversationOf(ctx.sessionManager), event.toolCallId)?.reply.calls;
	const failed = calls?.find(({ tool, result }) => isEditOrWrite(tool) && result?.message.isError);
	if (!failed) return undefined;
	const { path } = failed.args;
	const ofFile = typeof path === "string" ? ` of ${printable(cutText(path, MAX_PATH_CHARS))}` : "";
	return { block: true, reason: `Not run, because the ${failed.tool}${ofFile} before it failed.` };
}
