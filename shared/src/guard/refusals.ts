// The writes that the guard has refused. A blocked call has no `details`, so each gets an entry of its own.

import * as z from "zod/mini";
import { type Call, type Conversation, entryType, isOldRefusal } from "../session/index.ts";
import { textOf } from "../text/index.ts";

/** `call` is the number of the refused call on the branch. */
export const refusals = entryType(
	"pi-lean/refusal",
	z.lazy(() => z.object({ version: z.literal(1), call: z.number() })),
);

export const wasRefused = (conversation: Conversation, { number, result }: Call): boolean =>
	refusals.allIn(conversation).some(({ data }) => data.call === number) ||
	isOldRefusal(textOf(result?.message.content ?? ""));
