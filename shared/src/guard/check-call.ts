// The guard's verdict on one call, and the words of a refusal.

import { normalize } from "node:path";
import type { ExtensionAPI, ExtensionContext, ToolCallEvent } from "@earendil-works/pi-coding-agent";
import { displayPath, fileHistoryOf, openLocalFile, readIsLocal, suggestedReadCall } from "../files/index.ts";
import { conversationOf, refusals, runningCall } from "../session/index.ts";
import { cutText, printable } from "../text/index.ts";
import { findStandIn } from "./find-stand-in.ts";
import { findWithheld, type Withheld } from "./find-withheld.ts";
import { plannedWrites } from "./planned-writes.ts";
import { repeatsRefusedCall } from "./repeats.ts";

const MAX_QUOTED_CHARS = 160;

const CAUSES: Record<Withheld["how"], (path: string) => string> = {
	outline: (path) => `you have seen only the outline of ${path}, and this would replace code you have not seen`,
	part: (path) => `you have seen only part of ${path}, and this would replace text you have not seen`,
	folded: (path) => `your context no longer holds the text of ${path}, and this would replace code you cannot see`,
};

function howToRead(path: string, fromLine: number, tools: string[]): string {
	const call = suggestedReadCall(path, tools, fromLine);
	return call ? ` ${fromLine > 1 ? "The rest" : "Its text"}: ${call}` : "";
}

/** For pi's `tool_call` event. Returns a refusal, or undefined to let the call run. */
export async function checkCall(event: ToolCallEvent, ctx: ExtensionContext, pi: ExtensionAPI) {
	const conversation = conversationOf(ctx.sessionManager);
	// The call as the model sent it. An earlier hook, such as a formatter, may have changed the event's input.
	const sent = runningCall(conversation, event.toolCallId);
	const isNested = event.parentToolCallId !== undefined;
	const planned = plannedWrites(event.toolName, event.input, { sent, isNested }, conversation);
	const { replacedEndings = [] } = planned;
	if (!planned.text && planned.replaced.length + replacedEndings.length === 0) return undefined;

	const history = await fileHistoryOf(conversation, ctx.cwd);
	// pi's `edit` resolves a path as `read` does.
	const rule = event.toolName === "edit" ? "read" : "write";
	const open = (path: string) => openLocalFile(path, ctx.cwd, readIsLocal(pi), rule);
	const tools = pi.getActiveTools();
	const isCommand = event.toolName !== "write" && event.toolName !== "edit";
	const opening = isCommand ? "Not run" : "Not written";

	const targets = await Promise.all(planned.paths.map(open));
	const standIn = await findStandIn(planned.text, conversation, history, targets, ctx.cwd);
	if (standIn) {
		const quoted = JSON.stringify(printable(cutText(standIn, MAX_QUOTED_CHARS)));
		const existing = planned.paths.find((_, index) => !targets[index]?.isMissing);
		const reason = `${opening}: this holds ${quoted}, which stood in for text that was left out and is no file's content. Write the real text, without that line.`;
		return { block: true, reason: reason + (existing ? howToRead(existing, 1, tools) : "") };
	}

	const losses = [];
	// In `> "$dir/a.ts"` the folder is unknown, so any file of the conversation whose path ends in `/a.ts` may be meant.
	const likelyMeant = [...history.byFile.keys()]
		.filter((file) => replacedEndings.some((ending) => file.endsWith(normalize(`/${ending}`))))
		.map((file) => ({ path: displayPath(file, ctx.cwd), movedFrom: undefined }));
	for (const { path, movedFrom } of [...planned.replaced, ...likelyMeant]) {
		const target = await open(path);
		const source = movedFrom ? await open(movedFrom) : undefined;
		// While a `mv` to the path has yet to run, the text that would be lost is still at its source.
		const overwritten = source && !source.isMissing ? source : target;
		const withheld = overwritten.isMissing ? undefined : findWithheld(conversation, history, overwritten, ctx.cwd);
		if (withheld) losses.push({ path, withheld, file: target.file, hash: overwritten.content?.hash });
	}
	const [first] = losses;
	if (!first) return undefined;

	// A refusal is stored with this hash, so that a repeat of the call passes only if the files are unchanged.
	const hash = losses.flatMap((loss) => loss.hash ?? []).join() || undefined;
	if (sent && repeatsRefusedCall(conversation, sent, history.byFile.get(first.file) ?? [], hash)) return undefined;
	if (sent) refusals.append(pi, { version: 1, call: sent.number, hash, source: first.withheld.source });
	const advice = tools.includes("edit") ? "Change part of it with edit, or read it first." : "Read it first.";
	const causes = losses.map(
		({ path, withheld }) =>
			`${opening}: ${CAUSES[withheld.how](printable(path))}. ${advice}${howToRead(path, withheld.fromLine, tools)}`,
	);
	const what = isNested ? "script" : isCommand ? "command" : "write";
	return { block: true, reason: [...causes, `To replace it all the same, repeat this ${what} unchanged.`].join("\n") };
}
