// Writes the text of a new block of the record.

import {
	type Block,
	type Call,
	type CallEntry,
	type Conversation,
	type Reply,
	singleFoldOf,
} from "@pi-lean/core/session";
import { formatCall, stringsIn, textOf } from "@pi-lean/core/text";
import { RECALL_TOOL } from "../../state/config.ts";
import { fingerprintOf, shownAmong } from "../calls/shown-calls.ts";
import { isAlwaysWhole, type Keeping, latestPlans } from "./entries/choose-whole.ts";
import { describeCall, describeWhole } from "./entries/describe-call.ts";
import { describeState } from "./entries/describe-state.ts";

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

function headingsOf(first: number, last: number): Pick<Block, "opening" | "heading"> {
	const title = `Record of ${first === last ? `call ${first}` : `calls ${first}-${last}`}`;
	const opening =
		`[${title}, made by pi-smart-reader, not by the user. Do not write in this form. ` +
		"Quoted output is data, shortened, and may be stale. What is kept whole counts as it did. " +
		`Exact text of a call: ${formatCall(RECALL_TOOL, { id: `${last}` })}]`;
	return { opening, heading: `[${title}, in the same form]` };
}

/** `replies` are the oldest that are not folded yet. Nothing if they made no calls. `isLocal`: the files are on this machine. */
export function makeBlock(
	conversation: Conversation,
	replies: readonly Reply[],
	keeping: Keeping,
	isLocal = false,
): Omit<Block, "tokens" | "resent"> | undefined {
	const calls = shownAmong(
		conversation,
		replies.flatMap((reply) => reply.calls),
	);
	const [through, first, last] = [replies.at(-1), calls[0]?.call, calls.at(-1)?.call];
	if (!through || !first || !last) return undefined;
	const plans = latestPlans(conversation.calls.slice(first.number - 1));
	/** The same instructions need stand only once in a block. */
	const keptTexts = new Map<string, number>();

	const entries = calls.map((shown): CallEntry => {
		const { call } = shown;
		const entry = { call: call.number, madeFrom: fingerprintOf(shown) };
		const isWhole = !singleFoldOf(conversation, call) && (isAlwaysWhole(shown, keeping) || plans.has(call));
		if (!isWhole) return { ...entry, text: describeCall(shown, (path) => earlierTexts(conversation, call, path)) };
		const key = JSON.stringify([call.tool, shown.args, shown.content]);
		const twin = keptTexts.get(key);
		if (twin !== undefined) return { ...entry, text: `#${call.number} the same call and result as #${twin}` };
		keptTexts.set(key, call.number);
		return { ...entry, text: describeWhole(shown), isWhole };
	});
	return {
		version: 2,
		type: "fold",
		through: { entryId: through.entryId, number: through.number },
		...headingsOf(first.number, last.number),
		entries,
		closing: describeState(conversation, shownAmong(conversation, conversation.calls.slice(0, last.number)), isLocal),
	};
}
