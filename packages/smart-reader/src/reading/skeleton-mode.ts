// A file's outline, as an answer of smart_read.
import { pathForRead, viewOf } from "@pi-lean/core/files";
import { DETAILS, entryLines, headerLines } from "@pi-lean/core/outline";
import { recordViews } from "@pi-lean/core/session";
import type { Answer, ToolCallContext } from "../replies/call.ts";
import { PACKAGE_NAME } from "../state/config.ts";
import { openFile } from "./open-file.ts";
import { recordReply } from "./record-reply.ts";
import { fittedSkeleton, skeletonPage } from "./skeleton-reply.ts";

const MAX_SHORT_OUTLINE_CHARS = 2000;

export async function answerSkeleton(path: string, page: number | undefined, call: ToolCallContext): Promise<Answer> {
	const file = await openFile(path, call);
	const skeleton = { ...file, path, tools: call.services.pi.getActiveTools() };
	const inOneReply = page ? undefined : fittedSkeleton(skeleton);
	return recordReply(inOneReply ?? skeletonPage(skeleton, page), "skeleton", file, call);
}

/** An outline to attach to an impact, if the file has a short one. The model did not ask for it, so it saves nothing. */
export async function shortOutline(absolutePath: string, call: ToolCallContext): Promise<Answer | undefined> {
	const path = await pathForRead(absolutePath, call.ctx.cwd);
	// A file that cannot be opened gets no outline. Only an abort is passed on.
	const opened = await openFile(path, call).catch(() => call.signal?.throwIfAborted());
	// Each entry takes at least a character, so a huge outline is not laid out only to find it too long.
	if (!opened?.language || opened.outline.entries.length > MAX_SHORT_OUTLINE_CHARS) return undefined;
	const { identity, outline, notes, whole } = opened;
	const text = DETAILS.map((detail) =>
		[...headerLines(path, outline, detail), ...notes, ...entryLines(outline.entries, detail)].join("\n"),
	).find((each) => each.length <= MAX_SHORT_OUTLINE_CHARS);
	if (!text) return undefined;
	const view = viewOf(identity, opened.text, "outline", { text, ranges: [] }, whole);
	const source = { package: PACKAGE_NAME, action: "impact" };
	return { text, details: recordViews([{ ...view, source, replaces: "nothing", isAskedFor: false, tokensBefore: 0 }]) };
}
