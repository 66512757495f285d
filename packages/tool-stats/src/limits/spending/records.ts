// The lines of the spending journal. docs/formats.md describes them for other readers.
import * as z from "zod/mini";
import { Billing } from "../../billing/billing.ts";

const PaymentRecord = z.object({
	type: z.literal("payment"),
	/** The same in every process that sees the payment, so that it counts once. */
	key: z.string(),
	time: z.number(),
	dollars: z.number().check(z.minimum(0)),
	billing: Billing,
	model: z.string(),
	project: z.string(),
	/** Shared by a conversation and its sub-agents. */
	conversation: z.string(),
	/** The payment is from a sub-agent whose session has no file, or a file outside its conversation's folder. */
	isOfOutsideSubAgent: z.optional(z.boolean()),
});
export type PaymentRecord = z.infer<typeof PaymentRecord>;

/** The state from a session's earlier entries that is needed to interpret its later payments. */
const ReadingState = z.object({
	/** The model and the time of the latest reply. */
	model: z.string(),
	lastReply: z.object({ time: z.number() }),
	billing: z.record(z.string(), Billing),
});
export type ReadingState = z.infer<typeof ReadingState>;

/** The payments in a session file before the byte offset `end` are in the journal. */
const BookmarkRecord = z.object({ type: z.literal("bookmark"), path: z.string(), end: z.int(), state: ReadingState });
export type BookmarkRecord = z.infer<typeof BookmarkRecord>;

export const JournalRecord = z.discriminatedUnion("type", [
	PaymentRecord,
	BookmarkRecord,
	/** At `time`, every session file that had changed after `since` was read. */
	z.object({ type: z.literal("scan"), time: z.number(), since: z.number() }),
	/** The user let spending go on beyond a cap, up to `dollars`. A cap's latest allowance holds. */
	z.object({ type: z.literal("allowance"), cap: z.string(), dollars: z.number(), time: z.number() }),
	/** The user has been warned that a cap is near. */
	z.object({ type: z.literal("warning"), cap: z.string() }),
]);
export type JournalRecord = z.infer<typeof JournalRecord>;
