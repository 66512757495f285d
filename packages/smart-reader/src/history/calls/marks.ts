// What the user has asked for single calls: to fold one now, or never.

import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { CallMark, type MarkedCalls } from "@pi-lean/core/events";
import { type Call, type Conversation, conversationOf, entryType, foldOf, foldsIn } from "@pi-lean/core/session";
import * as z from "zod/mini";
import { requireRecall } from "../recall/route.ts";

const markEntries = entryType("pi-smart-reader/marks", () =>
	z.object({ version: z.literal(1), marks: z.array(CallMark) }),
);

/** The calls that have a mark. A call's latest mark counts, and `unfold` cancels all earlier `fold` marks. */
export function callsMarked(conversation: Conversation, wanted: "fold" | "pin"): Call[] {
	const unfoldedAt = foldsIn(conversation).lastUnfold?.position ?? -1;
	const latest = new Map<number, string>();
	for (const { data, position } of markEntries.allIn(conversation))
		for (const { call, mark } of data.marks) latest.set(call, mark === "fold" && position < unfoldedAt ? "none" : mark);
	return [...latest].flatMap(([number, mark]) => (mark === wanted && conversation.calls[number - 1]) || []);
}

/** Stores any marks that another package sends. Returns the calls that are now pinned or waiting to be folded. */
export function markCalls(pi: ExtensionAPI, { sessionManager }: ExtensionContext, marks: CallMark[]): MarkedCalls {
	const before = conversationOf(sessionManager);
	for (const { call: number, mark } of marks) {
		const call = before.calls[number - 1];
		if (!call?.result) throw new Error(`there is no finished call #${number}`);
		if (mark === "pin" && foldOf(before, call))
			throw new Error(`call #${number} is folded already. /smart-reader unfold brings it back`);
		if (mark === "fold") requireRecall(pi, before);
	}
	if (marks.length > 0) markEntries.append(pi, { version: 1, marks });
	const conversation = conversationOf(sessionManager);
	const numbersOf = (calls: Call[]) => calls.map(({ number }) => number);
	return {
		pinned: numbersOf(callsMarked(conversation, "pin")),
		toFold: numbersOf(callsMarked(conversation, "fold").filter((call) => !foldOf(conversation, call))),
	};
}
