// The write guard: a model that has seen only a file's outline must not replace the file from memory.
import { existsSync } from "node:fs";
import type {
	ExtensionAPI,
	ExtensionContext,
	ToolCallEvent,
	ToolCallEventResult,
} from "@earendil-works/pi-coding-agent";
import { identifyFile, readIsLocal } from "@pi-lean/core/files";
import { historyOf } from "@pi-lean/core/history";
import { outlinedNames } from "@pi-lean/core/outline";
import { printable } from "@pi-lean/core/text";
import { wholeTextCall } from "../replies/printed-calls.ts";
import { isRefusal, REFUSALS } from "./refusals.ts";
import { unseenSinceOutline } from "./unseen.ts";

async function holdsOwnOutline(content: string, identity: string, cwd: string): Promise<boolean> {
	for (const name of new Set(outlinedNames(content))) {
		if ((await identifyFile(name, cwd).catch(() => "")) === identity) return true;
	}
	return false;
}

/** The content as the model sent it. An earlier hook, such as a formatter, may have changed the event's. */
function sentContent(event: ToolCallEvent, ctx: ExtensionContext): unknown {
	const entry = ctx.sessionManager
		.getBranch()
		.findLast((each) => each.type === "message" && each.message.role === "assistant");
	const blocks = entry?.type === "message" && entry.message.role === "assistant" ? entry.message.content : [];
	return blocks.filter((block) => block.type === "toolCall").find(({ id }) => id === event.toolCallId)?.arguments
		.content;
}

export async function guardWrite(
	event: ToolCallEvent,
	ctx: ExtensionContext,
	pi: ExtensionAPI,
): Promise<ToolCallEventResult | undefined> {
	const { path, content }: { path?: unknown; content?: unknown } = Object(event.input);
	if (typeof path !== "string" || typeof content !== "string") return undefined;
	const identity = await identifyFile(path, ctx.cwd);
	const call = wholeTextCall({ path, tools: pi.getActiveTools() });
	const show = call ? ` Its text: ${call}` : "";
	if (await holdsOwnOutline(content, identity, ctx.cwd)) {
		return {
			block: true,
			reason: `Not written: this content is the outline of ${printable(path)}, not its text.${show}`,
		};
	}
	if (event.parentToolCallId !== undefined || (readIsLocal(pi) && !existsSync(identity))) return undefined;
	const unseen = unseenSinceOutline(await historyOf(ctx.sessionManager.getBranch(), identity, ctx.cwd));
	const sent = sentContent(event, ctx);
	if (!unseen || unseen.failedWrites.some((write) => write.content === sent && isRefusal(write.reason)))
		return undefined;
	const edit = pi.getActiveTools().includes("edit")
		? "Change part of it with edit, or read it first."
		: "Read it first.";
	const opening = unseen.wasFolded ? REFUSALS.folded : REFUSALS.outlined;
	const reason = `${opening} ${printable(path)}, and this would replace code you ${unseen.wasFolded ? "cannot see" : "have not seen"}. ${edit}${show}`;
	return { block: true, reason: `${reason}\nTo replace it all the same, repeat this write unchanged.` };
}
