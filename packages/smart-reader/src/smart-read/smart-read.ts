// Sends a call to the code that answers its mode, for a file or for a folder.
import { stat } from "node:fs/promises";
import type { AgentToolResult } from "@earendil-works/pi-coding-agent";
import { readIsLocal, resolvePath } from "@pi-lean/core/files";
import { printable } from "@pi-lean/core/text";
import { type Answer, targetOf } from "../replies/call.ts";
import { smartReadCall } from "../replies/printed-calls.ts";
import type { Request } from "../request.ts";
import { answerInFile, answerInFolder } from "./locate-symbols.ts";
import { impactWithOutlines, type ToolCall } from "./tool-call.ts";

const MAX_TEXT_CHARS = 4000;

/** The absolute path, and whether it is a file or a folder. Nothing if it does not exist. */
async function inspectPath(
	path: string,
	cwd: string,
): Promise<{ absolute: string; isFolder: boolean; isFile: boolean } | undefined> {
	try {
		const absolute = await resolvePath(path, cwd);
		const stats = await stat(absolute);
		return { absolute, isFolder: stats.isDirectory(), isFile: stats.isFile() };
	} catch {
		return undefined;
	}
}

async function answer({ path, options }: Request, call: ToolCall): Promise<Answer> {
	const { mode, page } = options;
	const target = targetOf(path, call);
	const found = await inspectPath(path, call.ctx.cwd);
	if (mode === "map" && !found?.isFolder && readIsLocal(call.services.pi)) {
		const advice = found ? `is a file. Its outline: ${smartReadCall(target, { mode: "skeleton" })}` : "was not found.";
		throw new Error(`mode "map" needs a folder, and ${printable(path)} ${advice}`);
	}
	// The nearest thing to a folder's outline is its map.
	if (mode === "map" || (mode === "skeleton" && found?.isFolder))
		return call.finding.map(found?.absolute ?? path, target, { ...options, mode: "map" }, call);
	if (found?.isFolder) return answerInFolder(found.absolute, target, options, call);
	if (mode === "impact" && options.symbol && (found?.isFile || !readIsLocal(call.services.pi))) {
		const impact = await impactWithOutlines(found?.absolute ?? path, target, options, call);
		if (impact) return impact;
	}
	if (mode === "skeleton") return call.reading.skeleton(path, page, call);
	return answerInFile(await call.reading.openCode(path, call), options, call);
}

export async function smartRead(request: Request, call: ToolCall): Promise<AgentToolResult<unknown>> {
	for (const option of ["symbol", "query"] as const)
		if ((request.options[option]?.length ?? 0) > MAX_TEXT_CHARS)
			throw new Error(`${option} is over ${MAX_TEXT_CHARS} characters.`);
	const { text, details } = await answer(request, call);
	return { content: [{ type: "text", text }], details };
}
