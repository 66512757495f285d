// The write guard: a model that has seen only a file's outline must not replace the file from memory.
import { existsSync } from "node:fs";
import type {
	ExtensionAPI,
	ExtensionContext,
	ToolCallEvent,
	ToolCallEventResult,
} from "@earendil-works/pi-coding-agent";
import { eventsOfFile, identifyFile, readIsLocal } from "@pi-lean/core/files";
import { outlinedNames } from "@pi-lean/core/outline";
import { conversationOf } from "@pi-lean/core/session";
import { printable } from "@pi-lean/core/text";
import { wholeTextCall } from "../replies/printed-calls.ts";
import { refusals, wasRefused } from "./refusals.ts";
import { unseenSinceOutline } from "./unseen.ts";

async function holdsOwnOutline(content: string, identity: string, cwd: string): Promise<boolean> {
	for (const name of new Set(outlinedNames(content))) {
		if ((await identifyFile(name, cwd).catch(() => "")) === identity) return true;
	}
	return false;
}

export async function guardWrite(
	event: ToolCallEvent,
	ctx: ExtensionContext,
	pi: ExtensionAPI,
): Promise<ToolCallEventResult | undefined> {
	const { path, content }: Record<string, unknown> = event.input;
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
	const conversation = conversationOf(ctx.sessionManager);
	const unseen = unseenSinceOutline(conversation, await eventsOfFile(conversation, identity, ctx.cwd));
	// The call as the model sent it. An earlier hook, such as a formatter, may have changed the event's content.
	const sent = conversation.replies.at(-1)?.calls.find(({ id }) => id === event.toolCallId);
	const isRepeat = unseen?.failedWrites.some(
		(write) => write.args.content === sent?.args.content && wasRefused(conversation, write),
	);
	if (!unseen || isRepeat) return undefined;
	if (sent) refusals.append(pi, { version: 1, call: sent.number });
	const edit = pi.getActiveTools().includes("edit")
		? "Change part of it with edit, or read it first."
		: "Read it first.";
	const opening = unseen.wasFolded
		? "Not written: your context no longer holds the text of"
		: "Not written: you have seen only the outline of";
	const reason = `${opening} ${printable(path)}, and this would replace code you ${unseen.wasFolded ? "cannot see" : "have not seen"}. ${edit}${show}`;
	return { block: true, reason: `${reason}\nTo replace it all the same, repeat this write unchanged.` };
}
