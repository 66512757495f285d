import type { ExtensionAPI, ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { textOf } from "../text/index.ts";

export type Delivery = { text: string } | { error: string } | { image: true };

/** The way to pi's `read`, with everything that other extensions do to it. */
export interface Reader {
	cwd: string;
	/** `read` looks at this machine's disk. An override, such as SSH, does not. */
	isLocal: boolean;
	/** What `read` delivers from this line on, or nothing when it cannot be asked. */
	read(path: string, offset: number): Promise<Delivery | undefined>;
}

export function readIsLocal(pi: Pick<ExtensionAPI, "getAllTools">): boolean {
	const read = pi.getAllTools().find(({ name }) => name === "read");
	return !read || read.sourceInfo.source === "builtin";
}

/** Asks `read` through nested calls. It works only while a tool runs. */
export function nestedReader(pi: ExtensionAPI, ctx: ExtensionToolContext, signal: AbortSignal | undefined): Reader {
	const hasRead = ctx.tools.some(({ name }) => name === "read");
	const isLocal = readIsLocal(pi);
	return {
		cwd: ctx.cwd,
		isLocal,
		async read(path, offset) {
			signal?.throwIfAborted();
			// Where an extension has pointed `read` elsewhere, the local disk would be the wrong file.
			if (!hasRead) return isLocal ? undefined : { error: "it is served by an extension's read, which is not active" };
			const { result, isError } = await ctx.executeTool("read", offset > 1 ? { path, offset } : { path }, { signal });
			signal?.throwIfAborted();
			if (isError) return { error: textOf(result.content) };
			if (result.content.some(({ type }) => type === "image")) return { image: true };
			// Further blocks are other extensions' remarks on the file.
			return { text: textOf(result.content.slice(0, 1)) };
		},
	};
}
