import type { ExtensionAPI, ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { textOf } from "../text/index.ts";

const NEEDS_READ =
	"The read tool is turned off. This tool shows only what read delivers, so that other extensions' blocks and redactions hold. The user can turn read on again.";

export type Delivery = { text: string } | { error: string } | { image: true };

/** The way to pi's `read`, with everything that other extensions do to it. */
export interface Reader {
	cwd: string;
	/** `read` looks at this machine's disk. An override, such as SSH, does not. */
	isLocal: boolean;
	/** What `read` delivers from this line on. */
	read(path: string, offset: number): Promise<Delivery>;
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
			if (isError) return { error: textOf(result.content) };
			if (result.content.some(({ type }) => type === "image")) return { image: true };
			// Further blocks are other extensions' remarks on the file.
			return { text: textOf(result.content.slice(0, 1)) };
		},
	};
}
