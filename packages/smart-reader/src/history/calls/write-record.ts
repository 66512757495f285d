// Whether a write made a new file. pi's result does not say so, and the call's entry in a fold needs to.
import { existsSync } from "node:fs";
import type { ExtensionAPI, ToolCallEvent } from "@earendil-works/pi-coding-agent";
import { identifyFile, readIsLocal } from "@pi-lean/core/files";
import { fieldsOf, parsedAs } from "@pi-lean/core/text";
import * as z from "zod/mini";

const Details = z.object({ smartReader: z.object({ version: z.literal(1), isNewFile: z.boolean() }) });

/** For pi's `tool_call` event of a write, which is the last moment to see whether the file exists. */
export async function describeWrite(
	{ parentToolCallId, input }: ToolCallEvent,
	cwd: string,
	pi: ExtensionAPI,
): Promise<z.infer<typeof Details> | undefined> {
	const { path } = fieldsOf(input);
	const isNestedCall = parentToolCallId !== undefined;
	if (typeof path !== "string" || isNestedCall || !readIsLocal(pi)) return undefined;
	return { smartReader: { version: 1, isNewFile: !existsSync(await identifyFile(path, cwd, "write")) } };
}

export const wasNewFile = (details: unknown): boolean | undefined => parsedAs(Details, details)?.smartReader.isNewFile;
