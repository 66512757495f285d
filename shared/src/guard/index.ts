// The write guard: a model must not replace text that we kept from it, or write our stand-ins as content.
// Both readers run it. It keeps no state of its own and pi stops at the first refusal, so together they act once.

import type {
	ExtensionAPI,
	ExtensionContext,
	ToolCallEvent,
	ToolCallEventResult,
} from "@earendil-works/pi-coding-agent";
import { fileHistoryOf, openLocalFile, readIsLocal, textCall } from "../files/index.ts";
import { conversationOf } from "../session/index.ts";
import { cutText, printable, replacementsIn } from "../text/index.ts";
import { findStandIn } from "./find-stand-in.ts";
import { findWithheld, type Withheld } from "./find-withheld.ts";
import { isRepeat, refusals } from "./refusals.ts";
import { sourceOfMove } from "./source-of-move.ts";

const MAX_QUOTED_CHARS = 160;

/** A pi-smart-reader of the first release, installed beside this code, knows a refusal by these openings. */
const REFUSALS: Record<Withheld["how"], (path: string) => string> = {
	outline: (path) => `you have seen only the outline of ${path}, and this would replace code you have not seen`,
	part: (path) => `you have seen only part of ${path}, and this would replace text you have not seen`,
	folded: (path) => `your context no longer holds the text of ${path}, and this would replace code you cannot see`,
};

/** For pi's `tool_call` event, when the tool is `write` or `edit`. */
export async function guardChange(
	event: ToolCallEvent,
	ctx: ExtensionContext,
	pi: ExtensionAPI,
): Promise<ToolCallEventResult | undefined> {
	const input: Record<string, unknown> = event.input;
	const { path, content } = input;
	if (typeof path !== "string") return undefined;
	const conversation = conversationOf(ctx.sessionManager);
	const history = await fileHistoryOf(conversation, ctx.cwd);
	const target = await openLocalFile(path, ctx.cwd, readIsLocal(pi), event.toolName === "write" ? "write" : "read");
	const tools = pi.getActiveTools();
	const callFrom = (line: number) => {
		const call = textCall(path, tools, line);
		return call ? ` ${line > 1 ? "The rest" : "Its text"}: ${call}` : "";
	};

	const newText =
		typeof content === "string"
			? content
			: replacementsIn(input)
					.map((each) => each.newText)
					.join("\n");
	const standIn = await findStandIn(newText, conversation, history, target, ctx.cwd);
	if (standIn) {
		const quoted = JSON.stringify(printable(cutText(standIn, MAX_QUOTED_CHARS)));
		const reason = `Not written: this holds ${quoted}, which stood in for text that was left out and is no file's content. Write the real text, without that line.`;
		return { block: true, reason: reason + (target.isMissing ? "" : callFrom(1)) };
	}

	// A script that writes a file has read it for itself.
	if (event.toolName !== "write" || event.parentToolCallId !== undefined) return undefined;
	// The call as the model sent it. An earlier hook, such as a formatter, may have changed the event's content.
	const sent = conversation.replies.at(-1)?.calls.find(({ id, result }) => id === event.toolCallId && !result);
	const movedFrom = sent && (await sourceOfMove(sent, target.file, ctx.cwd));
	const source = movedFrom ? await openLocalFile(movedFrom, ctx.cwd, readIsLocal(pi)) : undefined;
	const replaced = source && !source.isMissing ? source : target;
	const withheld = replaced.isMissing ? undefined : findWithheld(conversation, history, replaced, ctx.cwd);
	const hash = replaced.content?.hash;
	if (!withheld || (sent && isRepeat(conversation, sent, history.byFile.get(target.file) ?? [], hash)))
		return undefined;
	if (sent) refusals.append(pi, { version: 1, call: sent.number, hash });
	const advice = tools.includes("edit") ? "Change part of it with edit, or read it first." : "Read it first.";
	const reason = `Not written: ${REFUSALS[withheld.how](printable(path))}. ${advice}${callFrom(withheld.fromLine)}`;
	return { block: true, reason: `${reason}\nTo replace it all the same, repeat this write unchanged.` };
}
