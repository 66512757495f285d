// The writes that the guard has refused. A blocked call has no `details`, so each gets an entry of its own.

import * as z from "zod/mini";
import { shellCommandIn } from "../commands/index.ts";
import type { FileEvent } from "../files/index.ts";
import { type Call, type Conversation, entryType, isOldRefusal } from "../session/index.ts";
import { lazily, textOf } from "../text/index.ts";

/** `call` is the number of the refused call on the branch, and `hash` that of the text that it would have replaced. */
export const refusals = entryType(
	"pi-lean/refusal",
	lazily(() => z.object({ version: z.literal(1), call: z.number(), hash: z.optional(z.string()) })),
);

/** Whether an earlier reply made this same write over this same text, was refused, and has not had its way since. */
export function isRepeatedWrite(
	conversation: Conversation,
	sent: Call,
	events: readonly FileEvent[],
	hash: string | undefined,
): boolean {
	const sinceLastWrite = events.slice(events.findLastIndex(({ type }) => type === "written") + 1);
	return sinceLastWrite.some(({ type, call }) => {
		if (type !== "failed write" || call.reply === sent.reply || call.args.content !== sent.args.content) return false;
		const refusal = refusals.allIn(conversation).findLast(({ data }) => data.call === call.number);
		return refusal ? refusal.data.hash === hash : isOldRefusal(textOf(call.result?.message.content ?? ""));
	});
}

/** Whether the last time that an earlier reply sent this command or script, it was refused over this same text. */
export function isRepeatedCall(conversation: Conversation, sent: Call, hash: string | undefined): boolean {
	const sourceOf = ({ args }: Call) => shellCommandIn(args) ?? JSON.stringify(args);
	const last = conversation.answered.findLast((call) => call.reply !== sent.reply && sourceOf(call) === sourceOf(sent));
	return refusals.allIn(conversation).some(({ data }) => data.call === last?.number && data.hash === hash);
}
