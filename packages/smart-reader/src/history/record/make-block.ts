// Writes the text of a new block of the record.

import {
	type Block,
	type Call,
	type CallEntry,
	type Conversation,
	keptFrom,
	type Reply,
	singleFoldOf,
} from "@pi-lean/core/session";
import { stringsIn, textOf } from "@pi-lean/core/text";
import { fingerprintOf, type ShownCall, shownAmong } from "../calls/shown-calls.ts";
import { isAlwaysWhole, type KeepRules, latestPlans } from "./entries/choose-whole.ts";
import { describeCall, describeWhole } from "./entries/describe-call.ts";
import { describeState } from "./entries/describe-state.ts";
import { storedEntryOf } from "./entries-of-range.ts";

/** How far back to look for the text around an edit. */
const MAX_SEARCHED_CALLS = 200;

/** What the calls before this one showed or wrote of a file, latest first. */
function* earlierTexts(conversation: Conversation, before: Call, path: string): Generator<string> {
	const earlier = conversation.calls.slice(Math.max(0, before.number - MAX_SEARCHED_CALLS), before.number - 1);
	for (const { args, content } of shownAmong(conversation, earlier.reverse())) {
		if (!stringsIn(args).some((each) => each.includes(path))) continue;
		yield typeof args.content === "string" ? args.content : textOf(content);
	}
}

/**
 * The block for `replies`, the oldest that are not folded yet. Undefined if they made no calls. `isLocal` says that the
 * files are on this machine.
 */
export function makeBlock(
	conversation: Conversation,
	replies: readonly Reply[],
	keepRules: KeepRules,
	isLocal = false,
): Omit<Block, "tokens" | "resent"> | undefined {
	const calls = shownAmong(
		conversation,
		replies.flatMap((reply) => reply.calls),
	);
	const lastReply = replies.at(-1);
	const first = calls[0]?.call;
	const last = calls.at(-1)?.call;
	if (!lastReply || !first || !last) return undefined;
	const plans = latestPlans(conversation.calls.slice(first.number - 1));
	const keyOf = ({ call, args, content }: ShownCall) => JSON.stringify([call.tool, args, content]);
	const isWholeAlready = (call: Call) =>
		call.reply.position >= keptFrom(conversation) && storedEntryOf(conversation, call)?.entry.isWhole === true;
	const wholeEarlier = shownAmong(conversation, conversation.calls.slice(0, first.number - 1).filter(isWholeAlready));
	// A whole call that repeats an earlier one exactly, such as a second read of AGENTS.md, only refers to the first.
	const firstWholeByKey = new Map(wholeEarlier.map((shown) => [keyOf(shown), shown.call.number]));

	const entries = calls.map((shown): CallEntry => {
		const { call } = shown;
		const entry = { call: call.number, madeFrom: fingerprintOf(shown) };
		const shouldStayWhole = isAlwaysWhole(shown, keepRules) || plans.has(call);
		const isWhole = shouldStayWhole && call.result !== undefined && !singleFoldOf(conversation, call);
		if (!isWhole)
			return {
				...entry,
				text: describeCall(shown, conversation.cwd, (path) => earlierTexts(conversation, call, path)),
			};
		const key = keyOf(shown);
		const twin = firstWholeByKey.get(key);
		if (twin !== undefined) return { ...entry, text: `#${call.number} the same call and result as #${twin}` };
		firstWholeByKey.set(key, call.number);
		return { ...entry, text: describeWhole(shown, conversation.cwd), isWhole };
	});
	const wholeCalls = new Set(entries.flatMap(({ call, isWhole }) => (isWhole ? call : [])));
	// "Held" calls get a short entry, but are sent whole for now, because the prompt names them.
	const held = [...keepRules.referredTo]
		.filter((call) => call.number <= last.number && !wholeCalls.has(call.number) && !isWholeAlready(call))
		.filter((call) => !singleFoldOf(conversation, call))
		.map(({ number }) => number);
	return {
		...(held.length > 0 && { held }),
		version: 3,
		type: "fold",
		through: { entryId: lastReply.entryId, number: lastReply.number },
		entries,
		closing: describeState(conversation, shownAmong(conversation, conversation.calls.slice(0, last.number)), {
			firstCall: first.number,
			isLocal,
		}),
	};
}
