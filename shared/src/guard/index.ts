// The write guard: a model must not replace text that we withheld from it, or write our placeholders as content. Both
// smart-reader and bulk-read run the guard. A call is still refused only once, since pi stops at the first refusal and
// both read the session.
import type { ExtensionAPI, ToolCallEvent } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "../session/index.ts";
import { fieldsOf, isEditOrWrite } from "../text/index.ts";
import type { Failures, Feature } from "../ui/index.ts";

const GUARD: Feature = { name: "the write guard", ifItFails: "The call was let through unchecked." };

/** Most calls cannot write, and need not wait for the guard's code to load. */
function mayWrite({ toolName, input }: ToolCallEvent): boolean {
	const { command, cmd } = fieldsOf(input);
	return isEditOrWrite(toolName) || /<<|>(?!&)|tee/.test(`${command ?? cmd}`);
}

/** `reader` is the name of the package's own reading tool, such as `bulk_read`. */
export function guardWrites(pi: ExtensionAPI, reader: string, { passively }: Failures): void {
	pi.on("tool_call", (event, ctx) => {
		if (!mayWrite(event)) return undefined;
		return passively(GUARD, ctx, async () => (await import("./check-call.ts")).checkCall(event, ctx, pi));
	});
	pi.on("tool_result", (event, ctx) => {
		const isReadByScript = event.toolName === reader && event.parentToolCallId !== undefined;
		if (!isReadByScript) return undefined;
		return passively(GUARD, ctx, async () => {
			const { recordScriptViews } = await import("../files/script-views.ts");
			recordScriptViews(pi, conversationOf(ctx.sessionManager), event);
			return undefined;
		});
	});
}
