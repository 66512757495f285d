import { randomUUID } from "node:crypto";
import type { ExtensionAPI, ExtensionToolContext, ToolResultEvent } from "@earendil-works/pi-coding-agent";
import { findSession } from "../pi-session/index.ts";
import { textOf } from "../text/index.ts";

const NEEDS_READ =
	"The read tool is turned off. This tool shows only what read delivers, so that other extensions' blocks and redactions hold. The user can turn read on again.";

export type Delivery = { text: string } | { error: string } | { image: true };

/** Calls pi's `read`, with all the hooks and overrides that other extensions put on it. */
export interface Reader {
	cwd: string;
	/** `read` looks at this machine's disk. An override, such as SSH, does not. */
	isLocal: boolean;
	/** What `read` delivers from this line on. */
	read(path: string, offset: number): Promise<Delivery>;
	/** Passes `text` through other extensions' `tool_result` hooks, as if `read` had returned it for the path. */
	review(path: string, text: string): Promise<Delivery>;
}

/** For text that we decoded ourselves, which no redactor has seen. It goes through the hooks that `read`'s results pass. */
export async function reviewAsRead(pi: ExtensionAPI, path: string, text: string): Promise<Delivery> {
	const content = [{ type: "text" as const, text }];
	const id = `pi-lean-${randomUUID()}`;
	const changed = await findSession(pi).extensionRunner.emitToolResult({
		type: "tool_result",
		toolName: "read",
		toolCallId: `${id}/1`,
		parentToolCallId: id,
		input: { path },
		content,
		details: undefined,
		isError: false,
	});
	return deliveryOf(changed?.content ?? content, changed?.isError ?? false);
}

function deliveryOf(content: ToolResultEvent["content"], isError: boolean): Delivery {
	if (isError) return { error: textOf(content) };
	if (content.some(({ type }) => type === "image")) return { image: true };
	// The first block is the file's text. Any further blocks were added by other extensions.
	return { text: textOf(content.slice(0, 1)) };
}

export function readIsLocal(pi: Pick<ExtensionAPI, "getAllTools">): boolean {
	const read = pi.getAllTools().find(({ name }) => name === "read");
	return !read || read.sourceInfo.source === "builtin";
}

/** Asks `read` through nested calls. It works only while a tool runs, and throws if `read` is not active. */
export function nestedReader(pi: ExtensionAPI, ctx: ExtensionToolContext, signal: AbortSignal | undefined): Reader {
	if (!ctx.tools.some(({ name }) => name === "read")) throw new Error(NEEDS_READ);
	return {
		cwd: ctx.cwd,
		isLocal: readIsLocal(pi),
		async read(path, offset) {
			signal?.throwIfAborted();
			const { result, isError } = await ctx.executeTool("read", offset > 1 ? { path, offset } : { path }, { signal });
			signal?.throwIfAborted();
			return deliveryOf(result.content, isError);
		},
		review: (path, text) => reviewAsRead(pi, path, text),
	};
}
