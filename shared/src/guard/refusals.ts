// The writes that the guard has refused. A blocked call has no `details`, so each gets an entry of its own.

import * as z from "zod/mini";
import type { FileEvent } from "../files/index.ts";
import { type Call, type Conversation, entryType, isOldRefusal } from "../session/index.ts";
import { lazily, textOf } from "../text/index.ts";

/** `call` is the number of the refused call on the branch, and `hash` that of the text that it would have replaced. */
export const refusals = entryType(
	"pi-lean/refusal",
	lazily(() => z.object({ version: z.literal(1), call: z.number(), hash: z.optional(z.string()) })),
);

/** Whether an earlier reply made this same write over this same text, was refused, and has not had its way since. */
export function isRepeat(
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
