// Sends a call to the code that answers its mode, for a file or for a folder. smart_read is the one place where reading
// and finding meet: a symbol is found by one, and shown by the other.
import { stat } from "node:fs/promises";
import type { AgentToolResult } from "@earendil-works/pi-coding-agent";
import { readIsLocal, resolvePath } from "@pi-lean/core/files";
import { printable } from "@pi-lean/core/text";
import { searchModes } from "../finding/index.ts";
import { skeletonMode } from "../reading/index.ts";
import { type Answer, outlineCall, type ToolCallContext } from "../replies/call.ts";
import type { Request } from "../request.ts";
import { answerInFile, answerInFolder, impactWithOutlines } from "./locate-symbols.ts";

const MAX_TEXT_CHARS = 4000;

async function answer(request: Request, call: ToolCallContext): Promise<Answer> {
	const { path, options } = request;
	const { mode, symbol, page } = options;
	const isReadLocal = readIsLocal(call.services.pi);
	const absolute = await resolvePath(path, call.ctx.cwd).catch(() => "");
	const stats = await stat(absolute).catch(() => undefined);
	const isFolder = stats?.isDirectory();
	if (mode === "map" && !isFolder && isReadLocal) {
		const advice = stats ? `is a file. Its outline: ${outlineCall(path)}` : "was not found.";
		throw new Error(`mode "map" needs a folder, and ${printable(path)} ${advice}`);
	}
	// The nearest thing to a folder's outline is its map.
	if (mode === "map" || (mode === "skeleton" && isFolder))
		return (await searchModes()).answerMap(absolute, { path, options: { ...options, mode: "map" } }, call);
	if (isFolder) return answerInFolder(absolute, request, call);
	if (mode === "skeleton") return (await skeletonMode()).answerSkeleton(path, page, call);
	// An extension's `read` may look at another machine's disk. The index is then asked only for the error that says so.
	const asksIndex = mode === "impact" && symbol && (stats?.isFile() || !isReadLocal);
	const impact = asksIndex && (await impactWithOutlines(absolute, request, call));
	return impact || answerInFile(request, call);
}

export async function smartRead(request: Request, call: ToolCallContext): Promise<AgentToolResult<unknown>> {
	for (const option of ["symbol", "query"] as const)
		if ((request.options[option]?.length ?? 0) > MAX_TEXT_CHARS)
			throw new Error(`${option} is over ${MAX_TEXT_CHARS} characters.`);
	const { text, details } = await answer(request, call);
	return { content: [{ type: "text", text }], details };
}
