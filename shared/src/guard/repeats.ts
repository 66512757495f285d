// A refused call passes when the model repeats it unchanged.
import { shellCommandIn } from "../commands/index.ts";
import type { FileEvent } from "../files/index.ts";
import { type Call, type Conversation, isOldRefusal, refusals } from "../session/index.ts";
import { textOf } from "../text/index.ts";

/** Whether an earlier reply made the same write over the same text and was refused, with no successful write since. */
function isRepeatedWrite(conversation: Conversation, sent: Call, events: FileEvent[], hash?: string): boolean {
	const sinceLastWrite = events.slice(events.findLastIndex(({ type }) => type === "written") + 1);
	return sinceLastWrite.some(({ type, call }) => {
		if (type !== "failed write" || call.reply === sent.reply || call.args.content !== sent.args.content) return false;
		const refusal = refusals.allIn(conversation).findLast(({ data }) => data.call === call.number);
		return refusal ? refusal.data.hash === hash : isOldRefusal(textOf(call.result?.message.content ?? ""));
	});
}

/** Whether this command or script was refused when it was last sent, and the files had the same `hash` then. */
function isRepeatedCall(conversation: Conversation, sent: Call, hash?: string): boolean {
	const sourceOf = ({ args }: Call) => shellCommandIn(args) ?? JSON.stringify(args);
	const last = conversation.answered.findLast((call) => call.reply !== sent.reply && sourceOf(call) === sourceOf(sent));
	return refusals.allIn(conversation).some(({ data }) => data.call === last?.number && data.hash === hash);
}

/** `sent` is the model's call, `hash` is that of the files it would replace, and `events` are the first file's. */
export const repeatsRefusedCall = (
	conversation: Conversation,
	sent: Call,
	events: FileEvent[],
	hash?: string,
): boolean =>
	sent.tool === "write" ? isRepeatedWrite(conversation, sent, events, hash) : isRepeatedCall(conversation, sent, hash);
